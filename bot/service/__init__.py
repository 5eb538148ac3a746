"""The rules service: permission, load, rule, commit, reply.

The modules here are the core, and each package is an area built on it. An area's functions take the `RulesService`,
the `Caller` and a command's options (or the `Press` of a button, or the `Typing` of an autocomplete), and answer.
"""
