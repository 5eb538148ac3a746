import datetime
import re

import pytest

from bot.errors import UserError
from bot.files import read_table, write_table
from bot.game.tables import Band, RollTable
from tests.files.samples import workbook

CLAWS = RollTable(
    name="claws",
    columns=("NA", "HA"),
    bands=(
        Band(low=None, high=20, cells=("-", "-")),
        Band(low=21, high=60, cells=("7", "3")),
        Band(low=61, high=None, cells=("12 Lig", "6")),
    ),
    dice="1d100",
)


def table_of(data):
    return read_table("claws", "claws.csv", data.encode() if isinstance(data, str) else data)[0]


def spans_of(text):
    return [(band.low, band.high) for band in table_of(text).bands]


@pytest.mark.parametrize(
    "data",
    [
        "Roll,NA,HA\nUp to 20,-,-\n21-60,7,3\n61+,12 Lig,6\n",
        "Claws\nDice;d100\n\n ROLL ;NA;HA\n≤20;—;–\n21 – 60;7,0;+3\n61 or more;12\xa0 Lig;6.0\nMade up for tests\n",
        "HA2,x\nNA,HA,Roll (d%)\n12 Lig,6,>60\n7E+00,3,21 to 60\n--,-,<21\n",
        "From,To,NA,HA\n,20,-,-\n21,60,7,3\n61,,12 Lig,6\n",
        "Result,NA,HA\n20-,-,-\n21—60,7,3\n≥ 61,12 Lig,6\n",
        workbook(
            Bites=[["Roll", "NA"], [1, 2]],
            Claws=[["d100", "NA", "HA"], ["Up to 20", "-", "-"], ["21-60", 7.0, 3], ["61+", "12 Lig", 6]],
        ),
    ],
    ids=["clean", "untidy", "upside down", "pairs", "result", "workbook"],
)
def test_spellings_of_one_table(data):
    assert table_of(data) == CLAWS


@pytest.mark.parametrize(
    ("bands", "spans"),
    [
        ("01-05 06-95 96-00", [(1, 5), (6, 95), (96, 100)]),
        ("01-50 51-99 00", [(1, 50), (51, 99), (100, 100)]),
        ("00 51-99 01-50", [(1, 50), (51, 99), (100, 100)]),
        ("0 1-99", [(0, 0), (1, 99)]),
        ("0 50-99 100", [(0, 0), (50, 99), (100, 100)]),
        ("-9--5 −4–0 +1 2.0 3E+00", [(-9, -5), (-4, 0), (1, 1), (2, 2), (3, 3)]),
    ],
)
def test_bands(bands, spans):
    assert spans_of("Roll,Omen\n" + "".join(f"{band},x\n" for band in bands.split())) == spans


def test_a_pair_without_an_end_is_one_roll():
    assert spans_of("Min,Max,Omen\n1,,a\n2,95,b\n96,0,c\n") == [(1, 1), (2, 95), (96, 100)]


@pytest.mark.parametrize(
    ("title", "bands", "dice"),
    [
        ("D20", "1-14 15-18", "1d20"),
        ("Roll 2d6", "6- 7-9 10+", "2d6"),
        ("d% roll", "1-50 51-100", "1d100"),
        ("1d6-1", "0-2 3-5", "1d6-1"),
        ("d100", "00-49 50-99", "1d100-1"),
        ("d66", "11-36 41-66", "1d6*10+1d6"),
        ("Dice", "2-6 7-12", "2d6"),
        ("Range", "3-9 10-18", "3d6"),
    ],
)
def test_dice_come_from_the_title_or_the_bands_and_survive_an_export(title, bands, dice):
    table = table_of(f"{title},Omen\n" + "".join(f"{band},x\n" for band in bands.split()))
    assert table.dice == dice
    assert table_of(write_table(table)) == table


def test_results_may_look_like_titles():
    table = table_of("d4,Range,Damage,Extra\n1-2,30,2d6,d4\n3-4,60,1d8,d6\n")
    assert table.columns == ("Range", "Damage", "Extra")
    assert table.band(2).cells == ("30", "2d6", "d4")


def test_empty_and_untitled_columns_are_reported():
    table, ignored = read_table("omens", "omens.csv", b"Roll,Omen,Notes,\n1-6,Crows,,check\n")
    assert (table.columns, ignored) == (("Omen",), ("Notes", "column D (no title)"))


@pytest.mark.parametrize(
    "band", ["Nov-35", "3-Jan", "03. Mär", "2026-01-03", "2026-01-03 00:00:00", "1/3/2026", "3.1.26", "1/3", "46025"]
)
def test_a_band_that_became_a_date_is_refused(band):
    with pytest.raises(UserError, match=rf'Row 3, column Roll: "{re.escape(band)}" .* turned into a date'):
        table_of(f"Omens\nRoll,Omen\n{band},Crows\n4-6,Rain\n")


def test_a_date_cell_is_refused():
    with pytest.raises(UserError, match=r"Row 2, column d6: .* into a date"):
        table_of(workbook(Omens=[["d6", "Omen"], [datetime.date(2026, 1, 3), "Crows"]]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Roll,A\n5-9,x\n10,y\n1-5,z", "Row 4, column Roll: 1-5 overlaps 5-9 in row 2"),
        ("Roll,A\n5+,x\n9,y", r"Row 3, column Roll: 9 overlaps 5\+ in row 2"),
        ("Roll,A\n35-11,x", 'Row 2, column Roll: "35-11" runs backwards'),
        ("From,To,A\n9,5,x", 'Row 2, column To: "9 to 5" runs backwards'),
        ("Roll,A\n1,x\n,y", "Row 3, column Roll: the roll is missing"),
        ("Roll,A\n1,x\n2;y", 'Row 3, column Roll: "2;y" is not a band'),
        ("Roll,A\n1.5,x", "is not a band"),
        ("Roll,A\n1-1000001,x", "too large"),
        ("Omen,A\n1,x", "no Roll column"),
        ("Roll\n1\n2", "no results"),
    ],
)
def test_refusals_name_the_row_the_column_and_the_cause(text, message):
    with pytest.raises(UserError, match=message):
        table_of(text)


def test_an_exported_table_has_no_dates_or_formulas_and_reads_back():
    table = table_of("Roll,Omen\n-3 to -1,=A1\n0,-2\n1-3,-\n4+,Crows\n")
    written = write_table(table)
    lines = ['"Roll","Omen"', '"\'-3 to -1","\'=A1"', "0,-2", '"1 to 3","\'-"', '"4+","Crows"']
    assert written.decode("utf-8-sig").splitlines() == lines
    assert table_of(written) == table
