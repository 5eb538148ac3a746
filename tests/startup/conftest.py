import logging
import socket

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot import cli
from bot.settings import Settings


@pytest.fixture(autouse=True)
def _no_settings(tmp_path, monkeypatch):
    """Neither a developer's environment nor their `.env` reaches these tests."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def closed_port():
    """A loopback port that is ours, and refuses connections."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def firststrike(monkeypatch, capsys, closed_port):
    """Run the command in this process, with Discord at a closed port. Gives its status, output and errors."""
    monkeypatch.setenv("DISCORD_API_URL", f"http://127.0.0.1:{closed_port}/api/v10")
    monkeypatch.setenv("DISCORD_GATEWAY_URL", f"ws://127.0.0.1:{closed_port}")
    monkeypatch.setenv("LOG_LEVEL", "WARNING")
    # The command sets these for the whole process, so have them put back.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(logging, "raiseExceptions", logging.raiseExceptions)
    monkeypatch.setattr(logging.root, "handlers", [])
    level = logging.root.level

    def run(*arguments, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        return cli.main(arguments), *capsys.readouterr()

    yield run
    logging.captureWarnings(False)
    logging.root.setLevel(level)
