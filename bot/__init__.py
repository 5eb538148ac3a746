"""First Strike: a Discord bot that referees tabletop fights."""

__version__ = "1.0.0"
