"""One socket to a server: whole lines in and out, and a sentence for each way that it can fail."""

import asyncio
import logging
import os
import socket
import ssl
from collections import deque
from collections.abc import Callable
from pathlib import Path

from irctokens.line import Line as Message
from irctokens.line import build, tokenise

from spinword.errors import Problem
from spinword.frontends.irc.settings import IrcSettings, Server
from spinword.text import one_line

log = logging.getLogger(__name__)

MAX_INCOMING = 8191 + 2048  # the protocol's limit for tags, and Twitch's 500 characters
_CONNECT_SECONDS, _HANDSHAKE_SECONDS = 20, 10
_PLAIN_PORT = "a port without TLS needs `tls = false`"


class Dropped(Exception):
    """Why there is no link, as the end of a sentence. Trying again may help."""


def quoted(text: str) -> str:
    """A server's own words, fit for the log."""
    return f'"{one_line(text)[:200].rstrip(".")}"'


def tag(message: Message, name: str) -> str:
    return (message.tags or {}).get(name, "")


def tls_for(settings: Server, folder: Path) -> ssl.SSLContext | None:
    if not settings.tls:
        return None
    tls = _trust(folder / settings.ca_file if settings.ca_file else None)
    if isinstance(settings, IrcSettings) and settings.cert_file:
        key_file = folder / settings.key_file if settings.key_file else None
        _present(tls, folder / settings.cert_file, key_file)
    return tls


def _trust(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except ssl.SSLError:
        raise Problem(f"`ca_file` {ca_file} holds no certificate in PEM format.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise Problem(f"Cannot read `ca_file` {ca_file}: {reason}.") from None


def _present(tls: ssl.SSLContext, cert_file: Path, key_file: Path | None) -> None:
    """Has the context show this client certificate to the server."""
    files = f"`cert_file` {cert_file}" + (f" or `key_file` {key_file}" if key_file else "")

    def no_passphrase() -> str:  # OpenSSL would wait for one at the terminal
        raise Problem(f"The private key in {key_file or cert_file} must have no passphrase.")

    try:
        tls.load_cert_chain(cert_file, key_file, no_passphrase)
    except ssl.SSLError:
        raise Problem(
            f"Cannot use {files}: a certificate and its own private key are needed, in PEM format."
        ) from None
    except (OSError, ValueError) as error:
        raise Problem(f"Cannot read {files}: {getattr(error, 'strerror', error)}.") from None


def _cause(error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return "its name was not found"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason}); {_PLAIN_PORT}"
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if error.errno:
        return os.strerror(error.errno).lower()
    return one_line(str(error)) or "the server closed the connection"


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self.heard_at = 0.0
        self.on_pong: Callable[[], None] = lambda: None  # it counts against the server's limit

    @classmethod
    async def open(cls, host: str, port: int, tls: ssl.SSLContext | None) -> "Link":
        handshake = _HANDSHAKE_SECONDS if tls else None
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                opening = asyncio.open_connection(
                    host, port, ssl=tls, ssl_handshake_timeout=handshake
                )
                return cls(*await opening)
        except ssl.SSLCertVerificationError as error:
            raise Problem(
                f"The certificate of {host}:{port} was refused "
                f"({error.verify_message.rstrip('.')}): check `host`, or name a private "
                "authority's certificate as `ca_file`."
            ) from None
        except UnicodeError:
            raise Problem(f"`host` {host} is not a server's name.") from None
        except OSError as error:
            # A plain port meets a handshake with silence, or hangs up.
            if tls and isinstance(error, ConnectionAbortedError | ConnectionResetError):
                raise Dropped(f"TLS got no answer; {_PLAIN_PORT}") from None
            raise Dropped(_cause(error)) from None

    async def read(self) -> Message:
        """The next message other than a PING, which is answered."""
        while True:
            message = await self._next()
            self.heard_at = asyncio.get_running_loop().time()
            if message.command == "ERROR":
                raise Dropped(f"the server said {quoted(' '.join(message.params))}")
            if message.command != "PING":
                return message
            self.send("PONG", *message.params[-1:])
            self.on_pong()

    async def _next(self) -> Message:
        """What cannot be a message is skipped, and an endless one is cut short."""
        while True:
            while self._lines:
                try:
                    return tokenise(self._lines.popleft())
                except (ValueError, IndexError):
                    log.debug("Skipped a line that is not IRC")
            try:
                data = await self._reader.read(16384)
            except OSError as error:
                raise Dropped(_cause(error)) from None
            if not data:
                raise Dropped("the server closed the connection")
            pieces = [piece[:MAX_INCOMING] for piece in (self._partial + data).split(b"\n")]
            self._partial = pieces.pop()
            self._lines.extend(pieces)

    def send(self, command: str, *params: str) -> None:
        line = build(command, list(params)).format()
        if command in ("PRIVMSG", "NOTICE"):  # simple clients expect the colon before one word too
            line = f"{command} {params[0]} :{params[1]}"
        # Every caller has cleaned its text already, but irctokens would let a second line through.
        line = line.translate({0: " ", 10: " ", 13: " "})
        if not self._writer.is_closing():
            self._writer.write(line.encode(errors="replace") + b"\r\n")

    async def flush(self) -> None:
        try:
            await self._writer.drain()
        except OSError as error:
            raise Dropped(_cause(error)) from None

    def close(self) -> None:
        self._writer.close()
        self._writer.transport.abort()  # a dead peer would never take what is left
