import pytest

from bot.errors import UserError
from bot.files import whole_number


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (3, ["3", " +3 ", "+ 3", "3.0", "3,0", "3.00", "03", "３", "3E+00"]),
        (-3, ["-3", "−3", "–3", "-3.0"]),
        (0, ["0", "-0", "0.000"]),
        (1200, ["1,200", "1 200", "1\u202f200", "1'200", "1,200.00", "1.200,00", "1.2e3"]),
        (1_000_000, ["1,000,000", "1.000.000"]),
    ],
)
def test_spellings_of_a_whole_number(value, spellings):
    assert [whole_number(text) for text in spellings] == [value] * len(spellings)


@pytest.mark.parametrize(
    ("cause", "spellings"),
    [
        ("not a whole number", ["3.5", "3,5", "1,200.5", "0,500", "1e-3", "3.0000000000000000000000000000000001"]),
        ("thousands or a decimal", ["1.200", "3.000"]),
        ("not a number", ["", "-", "NaN", "inf", "about 4", "1_000", "1,2,3", "--3", "1 2", "#REF!"]),
        ("too large", ["9" * 16, "9" * 5000, "1e999"]),
    ],
)
def test_refusals_name_the_cause(cause, spellings):
    for text in spellings:
        with pytest.raises(UserError, match=cause):
            whole_number(text)


def test_a_comma_is_ambiguous_where_commas_are_decimal_marks():
    with pytest.raises(UserError, match="thousands or a decimal"):
        whole_number("1,000", decimal_comma=True)
