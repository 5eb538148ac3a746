"""`python -m bot` is the `firststrike` command."""

from bot.cli import main

raise SystemExit(main())
