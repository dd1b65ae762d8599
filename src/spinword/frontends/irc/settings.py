"""The `[[irc]]` tables of the settings file.

A setting that ends in `_env` names the environment variable that holds a secret.
"""

import os
import re
from typing import Annotated

from msgspec import Meta, Struct

from spinword.errors import Problem
from spinword.host.api.options import RoomOptions

_HOST = r"[\w.:%-]{1,253}"


def require(pattern: str, value: str, setting: str, what: str) -> None:
    if not re.fullmatch(pattern, value) or not value.isprintable():
        raise ValueError(f"`{setting}` must be {what}, not {value!r}")


class Server(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """How to reach an IRC network, or Twitch."""

    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    tls: bool = True
    ca_file: str = ""
    ping_timeout: Annotated[float, Meta(ge=1, le=3600)] = 30
    rooms: tuple[RoomOptions, ...] = ()

    def check_server(self, table: str) -> None:
        what = "a server's name or address alone (`port` is a setting of its own)"
        require(rf"(?![^:]*:[^:]*$){_HOST}", self.host, "host", what)
        if not self.rooms:
            raise ValueError(f"it needs at least one [[{table}.rooms]] with a `channel`")

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port or (6697 if self.tls else 6667)

    @property
    def where(self) -> str:
        return "{}:{}".format(*self.address)


class IrcRoom(RoomOptions, frozen=True, kw_only=True):
    channel: str
    key_env: str = ""

    def __post_init__(self) -> None:
        require(r"[#&+!][^\s,]{0,63}", self.channel, "channel", 'one channel, such as "#wheel"')


class IrcSettings(Server, frozen=True, kw_only=True):
    name: str = ""  # players and rooms are stored under it, so `host` can change
    nick: str = "Spinword"
    sasl_account: str = ""  # the nick by default
    sasl_password_env: str = ""
    password_env: str = ""
    cert_file: str = ""  # the bot's own certificate, to log in with
    key_file: str = ""  # its private key, unless `cert_file` holds that too
    lines_per_second: Annotated[float, Meta(ge=0.05, le=1_000_000)] = 0.5
    colour: bool = True
    bot_mode: bool = True
    operators: tuple[str, ...] = ()
    rooms: tuple[IrcRoom, ...] = ()

    def __post_init__(self) -> None:
        self.check_server("irc")
        require(r"[^\s\d:#&$-][^\s,*?!@.]{0,49}", self.nick, "nick", "one word, such as Spinword")
        for operator in self.operators:
            what = "services accounts or user@host masks, with no nick"
            require(r"[^\s!@]+(@[^\s!@]+)?", operator, "operators", what)
        if self.sasl_account and not (self.sasl_password_env or self.cert_file):
            raise ValueError(
                "`sasl_account` needs `sasl_password_env`, the name of the environment variable "
                "that holds its password, or else a `cert_file`"
            )
        if self.key_file and not self.cert_file:
            raise ValueError("`key_file` needs `cert_file`, the certificate that goes with it")
        if self.cert_file and not self.tls:
            raise ValueError("`cert_file` needs `tls = true`")

    @property
    def network(self) -> str:
        """The usual ports are one network with and without TLS; any other may be another."""
        host, port = self.address
        return self.name or (host if port in (6667, 6697) else self.where).lower()


def secret(variable: str, setting: str) -> str:
    """Empty if no variable is named. No message shows what might be the secret itself."""
    if not variable:
        return ""
    if not re.fullmatch(r"[A-Za-z_]\w*", variable):
        raise Problem(f"`{setting}` takes the name of an environment variable, not the secret.")
    if not (value := os.environ.get(variable, "").strip("\r\n")):
        raise Problem(f"Set the environment variable {variable}, which `{setting}` names.")
    if not value.isprintable() or len(value.encode()) > 400:
        raise Problem(f"{variable} must hold one line of at most 400 bytes.")
    return value
