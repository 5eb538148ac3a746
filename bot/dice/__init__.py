"""Dice notation: reading it, rolling it, showing the working and giving the odds."""

from bot.dice.chances import Odds, distribution, odds
from bot.dice.formulas import Formula, Rolled, formula
from bot.dice.parsing import parse
from bot.dice.rendering import Style, roll_lines, working
from bot.dice.results import Pool, Roll, Throw, Verdict
from bot.dice.rolling import Result, roll
from bot.dice.source import Dice, Die, system_die
from bot.dice.syntax import Expression, Values

__all__ = [
    "Dice",
    "Die",
    "Expression",
    "Formula",
    "Odds",
    "Pool",
    "Result",
    "Roll",
    "Rolled",
    "Style",
    "Throw",
    "Values",
    "Verdict",
    "distribution",
    "formula",
    "odds",
    "parse",
    "roll",
    "roll_lines",
    "system_die",
    "working",
]
