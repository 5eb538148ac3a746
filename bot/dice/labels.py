"""Where a roll ends and its label begins. Nothing that looks like notation becomes a label in silence."""

import re

from bot.dice.scanner import Scanner, token
from bot.dice.terms import DICE, KEYWORD, ORDINAL, WORD_END

_END = token(r"(?=;)|\Z")
_MARKER = token(r"#|(?<=\s)!(?!!)(?=\s*[^\s;])(?![0-9<>=])")
_STRAY_MODIFIER = token(rf"(?:{KEYWORD}){WORD_END}|!|>>|<<")
_NOTATION = token(
    rf"(?!{ORDINAL})[0-9]|{DICE}|\(\s*(?:[-0-9(@]|{DICE})|[)\]=]|[<>](?![@#:a-z])|[%^.,]\s*[0-9]|x\s*\Z"
    # A few letters on a number are a mistyped modifier, unless they name something a roll is made against.
    r"|(?!dc|pd|md|cr|rd|pc)(?:[kdpremtfc][a-z]{0,2}|[hl][kdp]?|ie|keep|drop)[0-9]+\b"
)
_SPACE = re.compile(r"\s+|(?<=\])")
# A semicolon stays in the label unless another roll follows it.
_LABEL = re.compile(rf"(?s).*?(?=;[\s;]*+(?:[-+(\s]*+(?:[0-9@]|{DICE})|\Z)|\Z)")
_SWALLOWED = re.compile(
    rf"(?<![^\s+-])(?:[0-9]*d[0-9%]+|(?:{KEYWORD})[<>=]*[0-9]+|adv|dis|kh|kl|oe|[-+*/]\s*[0-9]+(?:d[0-9]+)?"
    r"|(?:keep|drop|reroll|explode) (?:[0-9]+|highest|lowest)|@(?!everyone|here)\w+)(?!\w)|[<>]=?\s*[0-9]+"
)


def read_label(scanner: Scanner) -> str:
    """Read whatever is left of this roll. Raises Misspelling if it is notation gone wrong rather than words."""
    if scanner.take(_END):
        return ""
    marked = scanner.take(_MARKER)
    if not marked:
        if scanner.peek(_STRAY_MODIFIER):
            raise scanner.error("A modifier must come straight after its dice")
        if scanner.peek(_NOTATION) or not scanner.peek(_SPACE):
            raise scanner.error("This is not dice notation")
    start = scanner.place
    scanner.take(_LABEL)
    if not marked and (found := _SWALLOWED.search(scanner.text, start, scanner.place)):
        words = scanner.typed[found.start() : found.end()][:30]
        scanner.note(f'Read "{words}" as part of the label, so it did not change the roll.')
    return scanner.typed[start : scanner.place].strip()
