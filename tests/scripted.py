"""Dice that show the faces a test chose."""


class ScriptedDice:
    """A die source that fails when it runs out, or is asked for a die that lacks the next face."""

    def __init__(self, *faces):
        self.remaining = list(faces)

    def __call__(self, sides):
        assert self.remaining, f"a d{sides} was rolled after the script ran out"
        face = self.remaining.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face
