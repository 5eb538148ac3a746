import re
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.errors import StartupError
from bot.settings import Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
TOKEN = "MTAwMA.loopback.not-a-real-token"


def read(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_file_is_read_however_it_was_saved(encoding, newline):
    settings = read(newline.join([f"DISCORD_TOKEN={TOKEN}", "# Café", "SHARD_COUNT=2", ""]), encoding)
    assert (settings.discord_token.get_secret_value(), settings.shard_count) == (TOKEN, 2)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN = {}  ",
        "DISCORD_TOKEN\xa0=\xa0{}\xa0",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="Bot {}" # mine',
        "DISCORD_TOKEN={}\u200b",
        "DISCORD_TOKEN=\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=\nEDITOR=vi",
    ],
)
def test_the_token_is_read_however_it_was_pasted(line):
    assert read(line.format(TOKEN)).discord_token.get_secret_value() == TOKEN


def test_the_environment_outranks_the_file_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", '"4" ')
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = read(f"SHARD_COUNT=2\nDISCORD_TOKEN={TOKEN}")
    assert (settings.shard_count, settings.discord_token.get_secret_value()) == (4, TOKEN)


def test_the_example_changes_nothing_and_shows_every_setting():
    assert load_settings(EXAMPLE) == load_settings()
    uncommented = re.sub(r"(?m)^#(?=\w)", "", EXAMPLE.read_text())
    assert {name.lower() for name in re.findall(r"(?m)^\w+", uncommented)} == set(Settings.model_fields)
    assert read(uncommented).shard_ids == (0, 1)


@pytest.mark.parametrize(
    ("typed", "shards"),
    [("0", (0,)), ("3, 1", (1, 3)), ("[0,2]", (0, 2)), ("1 2", (1, 2)), ("0,2 - 3", (0, 2, 3)), ("1,1", (1,))],
)
def test_shard_ids(typed, shards):
    assert read(f"SHARD_COUNT=4\nSHARD_IDS={typed}").shard_ids == shards


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("sqlite:///games.db", "sqlite+aiosqlite:///games.db"),
        ("sqlite+aiosqlite:////srv/games.db", "sqlite+aiosqlite:////srv/games.db"),
        ("postgres://gm:pw@db/games", "postgresql+asyncpg://gm:pw@db/games"),
        ("postgresql://db:6432/games?sslmode=require", "postgresql+asyncpg://db:6432/games?ssl=require"),
    ],
)
def test_plain_database_urls_get_their_driver(typed, url):
    assert read(f"DATABASE_URL={typed}").database_url.get_secret_value() == url


@pytest.mark.parametrize("password", ["p@ss@word", "a/b:c?d#e", "${HOME}$x"])
def test_a_password_needs_no_escaping(password):
    settings = read(f"DATABASE_URL=postgres://gm:{password}@db/games")
    url = make_url(settings.database_url.get_secret_value())
    assert (url.password, url.host, settings.secrets) == (password, "db", [password])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("SHARD_COUNT=hunter2", "SHARD_COUNT must be a whole number from 1"),
        ("SHARD_COUNT=0", "SHARD_COUNT must be a whole number from 1"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS must be from 0 to 1"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "SHARD_IDS must be shard numbers"),
        ("SHARD_COUNT=4\nSHARD_IDS=-1", "SHARD_IDS must be shard numbers"),
        ("DISCORD_TOKEN=my token hunter2", "DISCORD_TOKEN must be the token alone"),
        ("DATABASE_URL=mysql://gm:hunter2@db/games", "DATABASE_URL cannot be read"),
        ("DATABASE_URL=postgres://gm:hunter2/games", "DATABASE_URL cannot be read"),
        ("DATABASE_URL=hunter2.db", "DATABASE_URL cannot be read"),
        ("DATABASE_URL=sqlite://hunter2.db", "DATABASE_URL names no file"),
        ("DATABASE_URL=sqlite:///:memory:", "DATABASE_URL names no file"),
        ("DISCORD_API_URL=localhost:8080", "DISCORD_API_URL must be an address"),
        ("DISCORD_GATEWAY_URL=ws://localhost:hunter2", "DISCORD_GATEWAY_URL must be an address"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be DEBUG"),
        ("DISCORD_TOKEN=\n\nhunter2", "Line 3 of .env must read NAME=value"),
        ("DISCORD_TOKEN: hunter2", "Line 1 of .env must read NAME=value"),
        ("\x01\x02\x03\x04", ".env is not plain text"),
    ],
)
def test_a_bad_setting_is_named_but_never_repeated(text, complaint):
    with pytest.raises(StartupError, match=complaint) as caught:
        read(text)
    assert "hunter2" not in str(caught.value)
