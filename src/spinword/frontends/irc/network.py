"""From one `[[irc]]` table to a connection that is ready to run."""

from collections.abc import Awaitable, Callable
from functools import partial

from spinword.errors import Problem
from spinword.frontends.irc.channel import IrcChannel
from spinword.frontends.irc.guests import Guests
from spinword.frontends.irc.link import tls_for
from spinword.frontends.irc.login import Login
from spinword.frontends.irc.settings import IrcSettings, secret
from spinword.frontends.irc.standard import IrcConnection
from spinword.host.api.host import Host
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.host.api.room import Room


async def prepare(host: Host, settings: IrcSettings) -> Callable[[], Awaitable[None]]:
    """What it returns raises `Problem` for a refusal, and may then be called again."""
    tls = tls_for(settings, host.folder)
    channels = []
    place, login = f"irc/{settings.network}", Login(settings)
    for room in settings.rooms:
        if " " in (key := secret(room.key_env, "key_env")):
            raise Problem(f"The channel key in {room.key_env} cannot hold a space.")
        opened = await open_room(host, place, room.channel, room)
        channels.append(IrcChannel(opened, room.channel, settings.lines_per_second, key))
    guests = Guests(host, settings.network, [channel.room for channel in channels])
    connection = IrcConnection(settings, login, tls, channels, guests)
    name = f"{place}/{settings.nick.lower()}"
    connection.report = host.connections.reporter(name)
    return partial(host.hold, name, connection.run)


async def open_room(
    host: Host, place: str, channel: str, options: RoomOptions, *, by_video: bool = False
) -> Room:
    key = f"{place}/{channel.lower()}"
    if any(room.spec.key == key for room in host.rooms_in_memory()):
        raise Problem(f"The channel {channel} is in the settings twice for {place}: keep one.")
    return await host.open_room(
        RoomSpec(key=key, title=channel, medium="chat", options=options, by_video=by_video)
    )
