"""Campaigns and what they are played with: characters, creatures, tables and house rules."""
