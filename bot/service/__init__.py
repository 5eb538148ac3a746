"""The rules service: permission, load, rule, commit, reply.

Each module is an area. Its functions take the `RulesService`, the `Caller` and a command's options (or the `Press`
of a button, or the `Typing` of an autocomplete), and return a `Reply`.
"""
