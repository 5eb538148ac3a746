"""How long `/rules` takes to suggest and to search, for every keystroke of some queries in every game.

python -m benchmarks.lookup
"""

import statistics
import time
from collections.abc import Callable, Sequence

from bot.game.ruleset import Ruleset
from bot.rulesets import games
from bot.service.reference import lookup

QUERIES = (
    "knocked down",
    "crit",
    "fall damage",
    "petrfy",
    "resist 5 fire",
    "what happens when a ranged attack misses",
    "zzz no such thing",
)
TARGET_MILLISECONDS = 5
ROUNDS = 5

Ask = Callable[[str, Ruleset, Sequence[Ruleset]], object]


def milliseconds(ask: Ask, typed: str, home: Ruleset) -> float:
    """The quickest of a few rounds, so that other work on the machine does not count."""
    others, times = [game for game in games().values() if game is not home], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        ask(typed, home, others)
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def main() -> int:
    games()
    start = time.perf_counter()
    lookup.prepare()
    print(f"Indexing every game, once at start-up: {1000 * (time.perf_counter() - start):.0f} ms\n")
    keystrokes = [query[:length] for query in QUERIES for length in range(len(query) + 1)]
    print(f"{'game':12}{'entries':>8}{'suggest: median':>17}{'worst':>8}{'search: worst':>15}")
    slowest = 0.0
    for key, game in games().items():
        suggesting = [milliseconds(lookup.completions, typed, game) for typed in keystrokes]
        searching = max(milliseconds(lookup.search, query, game) for query in QUERIES)
        median, slowest = statistics.median(suggesting), max(slowest, *suggesting)
        print(f"{key:12}{len(game.entries):8}{median:14.2f} ms{max(suggesting):8.2f}{searching:15.2f}")
    verdict = "met" if slowest < TARGET_MILLISECONDS else "MISSED"
    print(f"\nSlowest suggestion {slowest:.2f} ms: the target of {TARGET_MILLISECONDS} ms is {verdict}.")
    return int(slowest >= TARGET_MILLISECONDS)


if __name__ == "__main__":
    raise SystemExit(main())
