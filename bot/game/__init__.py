"""What every game shares: sheets, encounters, turns, facts, and the shape of a ruleset."""
