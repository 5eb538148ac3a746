import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import pytest
from simcord import Env

from bot.playground import play
from tests.fake_discord.process import ROOT
from tests.fake_discord.waiting import PATIENCE
from tests.table import Answer, text_of


@pytest.fixture
def playground(monkeypatch, capsys):
    """Open the playground, and give its preview and the commands that it suggests."""
    previews, open_preview = [], Env.preview

    def spy(*args, **options):
        previews.append(open_preview(*args, **options))
        return previews[-1]

    monkeypatch.setattr(Env, "preview", spy)

    @asynccontextmanager
    async def opened(*, fresh=False):
        playing = asyncio.create_task(play(Path("play.db"), port=0, fresh=fresh))
        while not (printed := capsys.readouterr().out):
            assert not playing.done(), playing.result()
            await asyncio.sleep(0.01)
        try:
            yield previews[-1], re.findall(r"(?m)^ +/([a-z ]+?)(?: (\w+):(.*))?$", printed)
        finally:
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing

    return opened


async def give(preview, command, option="", value=""):
    answer = Answer(await preview.viewers[0].slash(preview.channel, command, **({option: value} if option else {})))
    assert not answer.refused, answer
    return answer


def tracker(preview):
    (pinned,) = preview.channel.pinned_messages()
    return text_of([pinned])


async def test_the_suggestions_work_and_the_fight_is_kept(playground):
    async with playground() as (preview, suggestions):
        at_first = tracker(preview)
        assert all(name in at_first for name in ("Ayla", "Corvin", "Orc", "Goblin 2"))
        assert "40/40" in await give(preview, "status", "who", "Orc")
        assert len([await give(preview, *suggestion) for suggestion in suggestions]) == 3
        as_left = tracker(preview)
    async with playground() as (preview, suggestions):
        assert tracker(preview) == as_left != at_first
        assert len([await give(preview, *suggestion) for suggestion in suggestions]) == 3
        assert "Ayla" in Answer(await preview.viewers[1].slash(preview.channel, "status"))
        await give(preview, "encounter end")
    async with playground() as (preview, _):
        assert tracker(preview) == at_first
        await give(preview, "init next")
    async with playground(fresh=True) as (preview, _):
        assert tracker(preview) == at_first


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal a process gently")
async def test_the_process_serves_its_page_and_stops_cleanly(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "DATABASE_URL": "sqlite:///real.db"}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", env=environment, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    try:
        async with asyncio.timeout(PATIENCE):
            printed = (await process.stdout.readuntil(b"Ctrl-C stops")).decode()
            async with aiohttp.request("GET", re.search(r"http://127\.0\.0\.1:\S+", printed)[0]) as page:
                assert page.status == 200
            process.terminate()
            printed += (await process.communicate())[0].decode()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    assert process.returncode == 0
    assert not re.search("Traceback|ERROR|WARNING", printed)
    assert [file.name for file in tmp_path.iterdir()] == ["playground.db"]
