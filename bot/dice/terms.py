"""The grammar of one dice term: `4d6`, then its modifiers."""

import re

from bot.dice.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES, too_many_dice
from bot.dice.scanner import Scanner, token, whole_number
from bot.dice.syntax import Clamp, Compound, Explode, Modifier, OpenEnded, Reroll, Select, Tally, Term, faces_in
from bot.errors import UserError

DICE = r"(?:[0-9]+\s*)?d\s*(?:[0-9]|%|f(?![a-z])|(?<=d)f)"
WORD_END = r"(?![^\W\d]|'\w)"
KEYWORD = r"kh|kl|dh|dl|ph|pl|ro|rr|mi|ma|cs|oe|k|d|e|r|t|f"
SIGN = r"<=|>=|==|[<>=≤≥]"
SIGN_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">="}
ORDINAL = rf"[0-9]+(?:st|nd|rd|th){WORD_END}"

_DICE = token(rf"(?={DICE})([0-9]*)\s*d\s*([0-9]+|%|f)")
_NUMBER = token(rf"(?!{ORDINAL})([0-9]+)")
_SIGNED_NUMBER = token(r"(-?[0-9]+)")
_SIGN = token(rf"(?!>>|<<)({SIGN})")
# After a space a keyword must be a whole word, or `2d6 damage` would drop a die. Joined on, two may run together.
_KEYWORD = token(rf"({KEYWORD}){WORD_END}|(?<!\s)(kh|kl|dh|dl|ph|pl|oe)(?=(?:{KEYWORD}|adv|dis|x){WORD_END})|(>>|<<)")
_BANG = token(rf"(!!|!p(?!l|h)(?:{WORD_END}|(?=(?:{KEYWORD}){WORD_END}))|!)")
_ANY_MODIFIER = token(rf"!|>>|<<|{KEYWORD}")
_NO_MODIFIER = rf"(?!(?:{KEYWORD}|adv|dis){WORD_END}|x\s*[0-9(@])"
# A "!" that stands apart opens a label if what follows is words, a number and words, or other dice.
_BANG_LABEL = re.compile(
    rf"\s+!(?!!|p{WORD_END})(?:\s*+{_NO_MODIFIER}(?:[^-+*/<>=≤≥)\[;#!0-9]|\*\*)"
    rf"|\s+[0-9]++\s*+{_NO_MODIFIER}[^\W\d]|\s+[0-9]+d[0-9])"
)

_SELECTIONS = {
    "k": (True, True),
    "kh": (True, True),
    "kl": (True, False),
    "d": (False, False),
    "dl": (False, False),
    "pl": (False, False),
    "dh": (False, True),
    "ph": (False, True),
}
_RELATIONS = {"=": "exactly {}", "<": "less than {}", "<=": "{} or less", ">": "more than {}", ">=": "{} or more"}
_IMPLIED_SIGNS = {"t": ">=", ">>": ">=", "<<": "<=", "f": "<="}
_FATE_FACES = range(-1, 2)


def read_term(scanner: Scanner) -> Term | None:
    """Read dice and their modifiers, if dice come next."""
    dice = scanner.take(_DICE)
    if not dice:
        return None
    count = whole_number(dice[1] or "1")
    faces = _faces(dice[2])
    if count > MAX_DICE:
        raise too_many_dice()
    text = f"{count}d{dice[2].upper()}"
    if not scanner.peek(_ANY_MODIFIER):
        return Term(text, count, faces)
    reader = _ModifierReader(scanner, faces)
    reader.read_all()
    return Term(text + scanner.since(dice.end()), count, faces, tuple(reader.modifiers), reader.tally())


def _faces(spelling: str) -> range:
    if spelling == "f":
        return _FATE_FACES
    sides = 100 if spelling == "%" else whole_number(spelling)
    if not 1 <= sides <= MAX_SIDES:
        raise UserError(f"A die cannot have {sides:,} sides. Give it from 1 to {MAX_SIDES:,}.")
    return range(1, sides + 1)


def _matching(sign: str, number: int) -> range:
    """The values that compare so with the number."""
    low = {"=": number, ">=": number, ">": number + 1}.get(sign, -MAX_NUMBER)
    high = {"=": number, "<=": number, "<": number - 1}.get(sign, MAX_NUMBER)
    return range(low, high + 1)


class _ModifierReader:
    def __init__(self, scanner: Scanner, faces: range) -> None:
        self.scanner = scanner
        self.faces = faces
        self.modifiers: list[Modifier] = []
        self.counted: dict[str, range] = {}
        self.start = scanner.place

    @property
    def spelling(self) -> str:
        """The modifier being read."""
        return self.scanner.since(self.start)

    def read_all(self) -> None:
        while self.scanner.peek(_ANY_MODIFIER) and not self.scanner.peek(_BANG_LABEL):
            self.start = self.scanner.place
            match = self.scanner.take(_BANG) or self.scanner.take(_KEYWORD)
            if not match:
                return
            keyword = match[0].strip()
            if keyword in ("cs", *_IMPLIED_SIGNS):
                self._count(keyword)
            else:
                self.modifiers.append(self._modifier(keyword))

    def tally(self) -> Tally | None:
        if not self.counted:
            return None
        if "successes" not in self.counted:
            raise UserError("f takes failures off a count of successes, so it needs a target too, as in 10d10t7f1.")
        return Tally(self.counted["successes"], self.counted.get("failures", range(0)))

    def _modifier(self, keyword: str) -> Modifier:
        if keyword in _SELECTIONS:
            return self._select(keyword)
        if keyword in ("r", "rr", "ro"):
            return self._reroll(keyword)
        if keyword == "mi":
            return Clamp(low=self._number())
        if keyword == "ma":
            return Clamp(high=self._number())
        if keyword != "oe":
            return self._explode(keyword)
        if self.faces != range(1, 101):
            raise UserError("Only a d100 can be open-ended. Write 1d100oe, or explode other dice with !.")
        return OpenEnded()

    def _select(self, keyword: str) -> Select:
        count = self._number() if self.scanner.peek(_NUMBER) else 1
        if keyword == "k":
            self._explain(f"keep the highest {count}")
        elif keyword == "d":
            self._explain(f"drop the lowest {count}")
        return Select(*_SELECTIONS[keyword], count)

    def _reroll(self, keyword: str) -> Reroll:
        sign, number = self._condition("=")
        on = _matching(sign, number)
        if keyword != "ro":
            self._refuse_endless(on, "is rerolled")
        if keyword == "r" or sign in ("<", ">"):
            how = "once" if keyword == "ro" else "until none is left"
            self._explain(f"reroll any die showing {_RELATIONS[sign].format(number)}, {how}")
        return Reroll(on, once=keyword == "ro")

    def _explode(self, keyword: str) -> Explode | Compound:
        stated = self.scanner.peek(_SIGN) or self.scanner.peek(_NUMBER)
        sign, number = self._condition("=") if stated else (">=", self.faces[-1])
        on = _matching(sign if stated else "=", number)
        self._refuse_endless(on, "explodes")
        reading = f"explode on {_RELATIONS[sign].format(number) if stated else 'the highest face'}, again and again"
        spaced = self.spelling != self.scanner.text[self.start : self.scanner.place]
        if not faces_in(on, self.faces):
            self._explain(f"{reading}. No face shows that; to test a total, write it like (3d6!)>=12")
        elif keyword == "e" or sign in ("=", "<", ">") or spaced:
            self._explain(reading)
        return Compound(on) if keyword == "!!" else Explode(on, penalty=1 if keyword == "!p" else 0)

    def _count(self, keyword: str) -> None:
        kind = "failures" if keyword == "f" else "successes"
        if kind in self.counted:
            raise UserError(f"These dice count {kind} twice. Give them one target, as in 10d10t7f1.")
        implied = _IMPLIED_SIGNS.get(keyword, "=")
        sign, number = self._condition(implied)
        if sign in ("=", "<", ">"):
            self._explain(f"count dice showing {_RELATIONS[sign].format(number)} as {kind}")
        self.counted[kind] = _matching(sign, number)

    def _condition(self, implied: str) -> tuple[str, int]:
        match = self.scanner.take(_SIGN)
        return SIGN_SPELLINGS.get(match[1], match[1]) if match else implied, self._number()

    def _number(self) -> int:
        match = self.scanner.take(_SIGNED_NUMBER if self.faces == _FATE_FACES else _NUMBER)
        if not match:
            raise self.scanner.error(f'"{self.spelling}" needs a number')
        return whole_number(match[1])

    def _explain(self, reading: str) -> None:
        self.scanner.note(f'Read "{self.spelling}" as: {reading}.')

    def _refuse_endless(self, on: range, fate: str) -> None:
        if faces_in(on, self.faces) == len(self.faces):
            raise UserError(f'That would never end: with "{self.spelling}" every face {fate}. Leave a face to stop on.')
