"""Encounters and all that is done in them."""
