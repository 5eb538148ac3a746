"""The benchmarks are too slow to run here, but must not fall behind the code unnoticed."""

import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODULES = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in (ROOT / "benchmarks").rglob("*.py")]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")


def test_every_benchmark_loads():
    loaded = [import_module(name) for name in MODULES]
    areas = [module for module in loaded if ".areas." in module.__name__ and "__init__" not in module.__name__]
    assert areas
    assert all(callable(area.run) for area in areas)


async def test_the_history_benchmark_gives_each_of_its_commands(tmp_path, monkeypatch, capsys):
    history = import_module("benchmarks.history")
    monkeypatch.setattr(history, "LONG", 100)
    monkeypatch.setattr(history, "ROUNDS", 1)
    await history.main(tmp_path)
    printed = capsys.readouterr().out
    assert all(name in printed for group in history.COMMANDS for name in group)
