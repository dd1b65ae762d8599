"""From the command line to the goodbye."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from spinword.frontends.terminal.plain import PlainGame, say
from spinword.frontends.terminal.saved_games import SavedGame, Wishes, find_or_create
from spinword.host.api.host import Host
from spinword.stopping import on_stop


async def play(
    host: Host, wishes: Wishes, folder: Path, *, plain: bool, spoken: bool, resume_with: str
) -> None:
    async with AsyncExitStack() as held:
        try:
            finding = find_or_create(host, wishes, "chat" if plain else "screen", folder)
            game = await held.enter_async_context(finding)
            await (_in_lines(PlainGame(game, spoken=spoken)) if plain else _on_screen(game))
        finally:
            await host.close()  # while the room is still ours
    goodbye = "terminal.saved" if game.room.live else "for_points.thanks"
    say(game.room.catalogue.say(goodbye, command=resume_with))


async def _in_lines(plain: PlainGame) -> None:
    task = asyncio.create_task(plain.run())
    with on_stop(task.cancel), suppress(asyncio.CancelledError):
        await task


async def _on_screen(game: SavedGame) -> None:
    from spinword.frontends.terminal.screen.app import GameApp  # the plain game starts without it

    app = GameApp(game)
    with on_stop(app.exit):
        if problem := await app.run_async():
            raise problem
    if app.return_code:
        raise SystemExit(app.return_code)
