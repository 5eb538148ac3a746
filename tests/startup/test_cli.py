import socket
import sqlite3
from pathlib import Path

import pytest

from bot import __version__, cli
from bot.store import urls

TOKEN = "MTAwMA.loopback.not-a-real-token"


def refusal(result):
    """The one sentence with which a command failed."""
    status, _, errors = result
    assert status == 1
    (sentence,) = errors.splitlines()
    return sentence


def test_version(firststrike, capsys):
    with pytest.raises(SystemExit, match="0"):
        firststrike("--version")
    assert capsys.readouterr().out == f"firststrike {__version__}\n"


def test_a_missing_token(firststrike):
    assert refusal(firststrike("run")).startswith("DISCORD_TOKEN is not set: put it in .env")
    Path(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    assert "rename it .env" in refusal(firststrike("run"))
    assert not Path("firststrike.db").exists()


def test_a_bad_setting(firststrike):
    assert refusal(firststrike("run", SHARD_COUNT="many")).startswith("SHARD_COUNT must be")


def test_with_a_token_the_bare_command_goes_to_discord(firststrike):
    result = firststrike(DISCORD_TOKEN=TOKEN)
    assert "connecting to Discord" in result[1]
    assert refusal(result).startswith("Discord cannot be reached at 127.0.0.1")


def test_without_one_it_goes_to_the_playground_which_needs_its_extra(firststrike, monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    result = firststrike()
    assert "opening the playground" in result[1]
    assert "pip install '.[playground]'" in refusal(result)


def test_postgres_needs_its_extra(firststrike, monkeypatch, closed_port):
    monkeypatch.setattr(urls, "find_spec", lambda name: None)
    result = firststrike("run", DATABASE_URL=f"postgres://127.0.0.1:{closed_port}/games")
    assert "pip install '.[postgres]'" in refusal(result)


def test_an_unwritable_database(firststrike):
    result = firststrike("run", DISCORD_TOKEN=TOKEN, DATABASE_URL="sqlite:///nowhere/games.db")
    assert "check that its folder exists" in refusal(result)


def test_an_unreachable_database(firststrike, closed_port):
    url = f"postgres://gm:hunter2@127.0.0.1:{closed_port}/games"
    sentence = refusal(firststrike("run", DISCORD_TOKEN=TOKEN, DATABASE_URL=url))
    assert sentence.startswith(f"The database games on 127.0.0.1:{closed_port} cannot be used")
    assert "hunter2" not in sentence


def test_a_bug_is_logged_without_the_secrets_in_it(firststrike, monkeypatch, closed_port):
    async def break_down(settings):
        url = settings.database_url.get_secret_value()
        raise RuntimeError(f"{url} with hunter/2@x") from ValueError(settings.discord_token.get_secret_value())

    monkeypatch.setattr(cli, "serve", break_down)
    url = f"postgres://gm:hunter%2F2@x@127.0.0.1:{closed_port}/games"
    status, _, log = firststrike("run", DISCORD_TOKEN=TOKEN, DATABASE_URL=url)
    assert status == 1
    assert "ValueError: [hidden]" in log
    assert f"RuntimeError: postgresql+asyncpg://gm:[hidden]@127.0.0.1:{closed_port}/games with [hidden]" in log
    assert TOKEN not in log


def test_the_playground_keeps_off_the_real_database(firststrike):
    Path("firststrike.db").write_text("campaigns")
    assert "own database" in refusal(firststrike("playground", "--fresh", "--database", "firststrike.db"))
    assert Path("firststrike.db").read_text() == "campaigns"


def test_the_playground_names_a_port_that_is_taken(firststrike):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = firststrike("playground", "--port", str(taken.getsockname()[1]))
    assert "try another --port" in refusal(result)


def test_backup(firststrike):
    assert "There is no database" in refusal(firststrike("backup", "copy.db"))
    sqlite3.connect("firststrike.db").close()
    assert firststrike("backup", "copy.db")[1].endswith("firststrike.db to copy.db.\n")
    assert "never overwrites" in refusal(firststrike("backup", "copy.db"))


def test_copy_to(firststrike, postgres_url):
    sqlite3.connect("firststrike.db").close()
    assert firststrike("copy-to", postgres_url)[1].startswith("Copied 0 rows to firststrike_test_")
