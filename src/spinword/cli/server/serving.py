"""Starting the host with its front ends, and stopping them cleanly."""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from spinword.cli.common import config_path, database_of, load_settings
from spinword.cli.server.supervising import supervise
from spinword.cli.settings import Settings
from spinword.errors import Problem
from spinword.host.node import Node
from spinword.stopping import on_stop
from spinword.store.db.database import Database

log = logging.getLogger("spinword")

# A front end's `prepare` checks its settings and opens its rooms, and returns this. It then runs
# until it is cancelled, or fails; a chat is then run again.
FrontEnd = Callable[[], Awaitable[None]]


def run(config: Path | None, address: str, port: int) -> None:
    settings, path = load_settings(config), config_path(config)
    _start_logging()
    with closing(database_of(settings)) as database, _only_server(database):
        folder = path.resolve().parent if path else Path()
        node = Node(
            database,
            folder=folder,
            public_url=settings.public_url,
            links=settings.has_public_address,
            prizes=settings.prizes,
        )
        with asyncio.Runner(loop_factory=_new_loop) as runner, suppress(asyncio.CancelledError):
            runner.run(_serve_until_stopped(node, settings, address, port))


@contextmanager
def _only_server(database: Database) -> Iterator[None]:
    """Servers on one SQLite file would not hear of each other's moves."""
    if database.shared:
        yield
        return
    file = Path(str(database.url.database)).resolve()
    try:
        held = FileLock(f"{file}.serving", blocking=False).acquire()
    except Timeout:
        raise Problem(
            f"A server is using {file} already: stop that one, or give this one its own "
            "SPINWORD_DATA. Several servers need PostgreSQL."
        ) from None
    with held:
        yield


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop()
    import uvloop

    return uvloop.new_event_loop()


def _start_logging() -> None:
    level = os.environ.get("SPINWORD_LOG", "info").upper()
    if level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise Problem("SPINWORD_LOG must be debug, info, warning or error.")
    # Libraries stay at WARNING: below that, some of them log whole messages and tokens.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(level)


async def _serve_until_stopped(host: Node, settings: Settings, address: str, port: int) -> None:
    serving = asyncio.create_task(_serve(host, settings, address, port))
    with on_stop(serving.cancel):
        await serving


async def _serve(host: Node, settings: Settings, address: str, port: int) -> None:
    tasks: list[asyncio.Future[None]] = []
    try:
        web, *chats = await _prepare(host, settings, address, port)
        await host.start()
        # What is loaded by now lives for ever, and going through it again stalls every table.
        gc.freeze()
        gc.set_threshold(150_000, 10, 20)  # play makes no cycles, and each look stalls every table
        sys.setswitchinterval(0.001)  # how long a finished commit may wait to say so
        tasks = [asyncio.ensure_future(each) for each in (web(), *map(supervise, chats))]
        await asyncio.gather(*map(asyncio.shield, tasks))
    finally:
        host.begin_closing()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await host.close()
        if tasks:
            log.info("Stopped. Games in progress are saved, and resume at the next start.")


async def _prepare(host: Node, settings: Settings, address: str, port: int) -> list[FrontEnd]:
    """A chat's libraries are loaded only if it is used."""
    from spinword.frontends.web import server

    chats: list[FrontEnd] = []
    if settings.irc:
        from spinword.frontends.irc import network

        chats += [await network.prepare(host, each) for each in settings.irc]
    if settings.twitch:
        from spinword.frontends.irc.twitch import start as twitch

        chats += [await twitch.prepare(host, each) for each in settings.twitch]
    if settings.discord:
        try:
            from spinword.frontends.discord import bot
        except ImportError:
            raise Problem("Discord needs the `discord` extra: install spinword with it.") from None
        chats.append(await bot.prepare(host, settings.discord))
    return [await server.prepare(host, settings.web, address, port), *chats]
