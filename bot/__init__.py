"""First Strike: a Discord bot that referees tabletop fights."""
