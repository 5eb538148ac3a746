"""Usage: python -m benchmarks.limits [--busy] [--postgres] [AREA ...]"""

import argparse
import asyncio
import pkgutil
from importlib import import_module
from pathlib import Path

from benchmarks.limits import areas
from benchmarks.limits.bench import HEADING, Bench, running_bench
from benchmarks.postgres import programs

AREAS = [module.name for module in pkgutil.iter_modules(areas.__path__)]
AREA_SECONDS = 600


async def main(chosen: list[str], *, busy: bool, postgres: Path | None) -> int:
    """Each area has a bot and a database of its own."""
    benches: list[Bench] = []
    for name in chosen:
        print(f"\n{name:<52}{HEADING}", flush=True)
        async with running_bench(busy=busy, postgres=postgres) as bench, asyncio.timeout(AREA_SECONDS):
            benches.append(bench)
            await import_module(f"{areas.__name__}.{name}").run(bench)
    results = [result for bench in benches for result in bench.results]
    failed = sum(bool(result.faults) for result in results)
    print(
        f"\n{len(results)} cases, {failed} failed. The other server waited at most "
        f"{max(result.wait for result in results):.3f} s, and the bot grew by at most "
        f"{max(result.growth for result in results):.0f} MB."
    )
    return int(bool(failed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.limits")
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"of {', '.join(AREAS)}; by default all")
    parser.add_argument("--busy", action="store_true", help="on a busy machine: judge by CPU time, not by the clock")
    parser.add_argument("--postgres", action="store_true", help="on a PostgreSQL server that it starts, not on SQLite")
    arguments = parser.parse_args()
    if strangers := set(arguments.areas) - set(AREAS):
        parser.error(f"there is no area called {', '.join(strangers)}")
    if not (postgres := programs() if arguments.postgres else None) and arguments.postgres:
        parser.error("PostgreSQL is not installed")
    raise SystemExit(asyncio.run(main(arguments.areas or AREAS, busy=arguments.busy, postgres=postgres)))
