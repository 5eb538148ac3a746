"""Slash commands, buttons and autocomplete. A cog translates: it reads the options, calls the service, and answers."""
