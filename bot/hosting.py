"""The bot's life on Discord: connecting, serving, and leaving without dropping a command."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot import setup_advice, tuning
from bot.client import FirstStrike, create_bot
from bot.errors import StartupError
from bot.settings import Settings
from bot.transport.access import invite_link
from bot.transport.internals import quicken_json
from bot.workers.pool import POOL

log = logging.getLogger(__name__)

# Docker kills a container ten seconds after asking it to stop.
FINISH_WITHIN = 8.0
_CONNECT_WITHIN = 30.0
# What discord.py calls the tasks in which it runs commands, and listeners such as those of buttons.
_IN_FLIGHT = ("CommandTree-invoker", "discord.py: on_")
_CLOSE_CODES = {
    4004: setup_advice.REJECTED,
    4010: "Discord refused the shard: check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or leave it unset.",
}


async def serve(settings: Settings) -> None:
    """Serve Discord until cancelled, then let the commands in flight finish. Raises StartupError."""
    tuning.share_one_heap()
    token = token_of(settings)
    point_at_discord(settings)
    quicken_json()
    database_url = settings.database_url.get_secret_value()
    async with create_bot(
        database_url=database_url, shard_count=settings.shard_count, shard_ids=settings.shard_ids
    ) as bot:
        await _log_in(bot, token, own_gateway=bool(settings.discord_gateway_url))
        await reach(DiscordWebSocket.DEFAULT_GATEWAY)
        log.info("Logged in as %s. Invite it with %s", bot.user, invite_link(bot.application_id or 0))
        tuning.calm_the_collector()
        tuning.favour_the_database()
        try:
            await bot.connect()
        except discord.ConnectionClosed as error:
            refusal = f"Discord closed the connection for good (code {error.code}): upgrade First Strike."
            raise StartupError(_CLOSE_CODES.get(error.code, refusal)) from error
        finally:
            await _finish(bot)
            POOL.shut_down()


def token_of(settings: Settings) -> str:
    if settings.discord_token is None:
        where = ".env.txt is not read, so rename it .env" if _misnamed() else "put it in .env or the environment"
        raise StartupError(f"DISCORD_TOKEN is not set: {where}, or try `firststrike playground`, which needs none.")
    return settings.discord_token.get_secret_value()


def point_at_discord(settings: Settings) -> None:
    Route.BASE = settings.discord_api_url or Route.BASE
    DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.discord_gateway_url or DiscordWebSocket.DEFAULT_GATEWAY)


@contextmanager
def explained(token: str) -> Iterator[None]:
    """Turn a failed request to Discord into a StartupError that says what to change."""
    try:
        yield
    except discord.LoginFailure as error:
        raise StartupError(setup_advice.rejected_token(token)) from error
    except aiohttp.ClientConnectorCertificateError as error:
        advice = "install the system's certificates (on macOS, run Python's Install Certificates.command)"
        raise StartupError(f"Discord's certificate cannot be verified: check the clock, and {advice}.") from error
    except (discord.HTTPException, discord.RateLimited, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        status = error.status if isinstance(error, discord.HTTPException) else None
        if status in (403, 429) or isinstance(error, discord.RateLimited):
            advice = "wait an hour without restarting, and if the address is shared, move to one of your own"
            raise StartupError(f"Discord is refusing this machine's address for now: {advice}.") from error
        raise _unreachable(URL(Route.BASE), f"HTTP {status}" if status else str(error), "DISCORD_API_URL") from error


def quickest_loop() -> asyncio.AbstractEventLoop:
    """uvloop's, which Windows lacks."""
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _misnamed() -> bool:
    """Whether Notepad has added its extension to the settings file."""
    return Path(".env.txt").exists() and not Path(".env").exists()


async def _log_in(bot: FirstStrike, token: str, *, own_gateway: bool) -> None:
    with explained(token):
        await bot.login(token)
        # Left to itself, discord.py would ask this too, but then ignore the operator's gateway.
        if bot.shard_count is None:
            bot.shard_count, gateway, _ = await bot.http.get_bot_gateway()
            if not own_gateway:
                DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway)
    if application := bot.application:
        for fault in (*setup_advice.install_faults(application), *setup_advice.endpoint_faults(application)):
            log.warning("%s", fault)


async def reach(gateway: URL) -> None:
    """Fail now if nothing is there. discord.py would try for ever, logging a traceback every five seconds."""
    try:
        async with asyncio.timeout(_CONNECT_WITHIN):
            _, writer = await asyncio.open_connection(gateway.host, gateway.port)
    except OSError as error:
        raise _unreachable(gateway, str(error), "DISCORD_GATEWAY_URL") from error
    writer.close()


def _unreachable(address: URL, reason: str, setting: str) -> StartupError:
    advice = f"check the network, and {setting} if it is set"
    return StartupError(f"Discord cannot be reached at {address.host} ({reason or 'no answer'}): {advice}.")


async def _finish(bot: FirstStrike) -> None:
    """Take no more interactions, and wait for those already taken. Their replies do not go through the gateway."""
    log.info("Stopping")
    leaving = [asyncio.create_task(shard.disconnect()) for shard in bot.shards.values()]
    try:
        async with asyncio.timeout(FINISH_WITHIN):
            # An interaction may still arrive while the shards are leaving, so one look is not enough.
            while busy := [task for task in asyncio.all_tasks() if task.get_name().startswith(_IN_FLIGHT)]:
                await asyncio.wait(busy)
            await asyncio.gather(*leaving, return_exceptions=True)
    except TimeoutError:
        log.warning("Some work was still unfinished after %.0f seconds, and was abandoned", FINISH_WITHIN)
