"""The failures that people are told about. Anything else is a bug."""


class UserError(Exception):
    """A mistake whose message is safe to show: plain text that names the cause and the fix."""


class Objection(UserError):
    """A game rule forbids the action. The table may overrule it."""


class StartupError(Exception):
    """Why the program cannot start, in one sentence for its operator."""
