import pytest
from pydantic import ValidationError

from bot.game.tables import Band, RollTable


def table_of(*spans):
    bands = tuple(Band(low=low, high=high, cells=("x",)) for low, high in spans)
    return RollTable(name="omens", columns=("Omen",), bands=bands)


CLAWS = RollTable(
    name="claws",
    columns=("NA", "Heavy Armor"),
    bands=(
        Band(low=None, high=20, cells=("-", "-")),
        Band(low=21, high=60, cells=("5", "1")),
        Band(low=71, high=None, cells=("12 Lig", "6")),
    ),
)


@pytest.mark.parametrize(
    ("roll", "cell"),
    [(-80, "-"), (20, "-"), (21, "5"), (60, "5"), (61, None), (70, None), (71, "12 Lig"), (999, "12 Lig")],
)
def test_a_roll_finds_its_band(roll, cell):
    assert CLAWS.cell(roll, "na") == cell


def test_columns_are_found_by_the_first_name_that_matches():
    assert CLAWS.column("HA", " heavyARMOR ", "NA") == 1
    assert CLAWS.column("LA") is None
    assert CLAWS.cell(30, "LA") is None


@pytest.mark.parametrize(
    ("low", "high", "label"),
    [(None, 10, "Up to 10"), (11, 35, "11-35"), (7, 7, "7"), (176, None, "176+"), (-5, -1, "-5 to -1")],
)
def test_labels(low, high, label):
    assert Band(low=low, high=high, cells=()).label == label


def test_a_table_survives_json():
    assert RollTable.model_validate_json(CLAWS.model_dump_json()) == CLAWS


@pytest.mark.parametrize(
    "spans",
    [[], [(1, 5), (5, 9)], [(6, 9), (1, 5)], [(5, 1)], [(None, None)], [(1, None), (5, 9)], [(1, 10**7)]],
)
def test_bands_must_rise_without_overlapping(spans):
    with pytest.raises(ValidationError):
        table_of(*spans)


@pytest.mark.parametrize(("columns", "cells"), [(("A", "B"), ("1",)), (("A b", "aB"), ("1", "2"))])
def test_each_cell_has_a_column_of_its_own(columns, cells):
    with pytest.raises(ValidationError):
        RollTable(name="t", columns=columns, bands=(Band(low=1, high=6, cells=cells),))


@pytest.mark.parametrize(
    ("spans", "dice"),
    [
        ([(1, 10), (11, 20)], "1d20"),
        ([(2, 6), (7, 12)], "2d6"),
        ([(3, 9), (10, 18)], "3d6"),
        ([(1, 3), (4, 7)], "1d7"),
        ([(0, 49), (50, 99)], "1d100-1"),
        ([(-3, 0), (1, 3)], "1d7-4"),
        ([(5, 9), (10, 15)], "1d11+4"),
        ([(None, 5), (6, 95), (96, None)], "1d100"),
        ([(None, 10), (11, 175)], "1d175"),
        ([(None, -5), (-4, 120), (121, None)], "1d127-6"),
        ([(11, 16), (21, 66)], "1d6*10+1d6"),
        ([(11, 33), (34, 66)], "1d56+10"),
    ],
)
def test_dice_follow_from_the_bands(spans, dice):
    assert table_of(*spans).dice == dice
