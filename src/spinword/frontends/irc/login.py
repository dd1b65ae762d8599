"""Registering with an IRC server: its password, capabilities, SASL and a free nick."""

import base64
import random
import re

from irctokens.line import Line as Message

from spinword.errors import Problem
from spinword.frontends.irc.link import Dropped, Link, quoted
from spinword.frontends.irc.settings import IrcSettings, secret

ACCOUNT_CAPS = frozenset({"account-notify", "account-tag", "extended-join"})
_WANTED = ACCOUNT_CAPS | {"batch", "chghost", "server-time"}
_SASL_CHUNK = 400
_NICK_TRIES = 8


class Login:
    def __init__(self, settings: IrcSettings) -> None:
        self._settings, self._where = settings, settings.where
        self._password = secret(settings.password_env, "password_env")
        self._sasl_password = secret(settings.sasl_password_env, "sasl_password_env")
        self._account = settings.sasl_account or settings.nick
        self._sasl_has_worked = False
        self.offers_sasl = False

    async def run(self, link: Link) -> tuple[str, set[str]]:
        """The nick that we were given, and the capabilities."""
        link.send("CAP", "LS", "302")
        if self._password:
            link.send("PASS", self._password)
        link.send("NICK", self._settings.nick)
        link.send("USER", "spinword", "0", "*", "Spinword, a game show host")
        offered: dict[str, str] = {}
        caps: set[str] = set()
        tries, authenticated = 0, False
        while True:
            message = await self._read(link)
            match message.command, message.params:
                case "CAP", [_, "LS", *more, names]:
                    offered |= dict(name.partition("=")[::2] for name in names.split())
                    if not more:
                        self._request(link, offered)
                case "CAP", [_, "ACK" | "NAK" as answer, names]:
                    caps = set(names.split()) if answer == "ACK" else set()
                    mechanism = "PLAIN" if self._sasl_password else "EXTERNAL"
                    link.send(*("AUTHENTICATE", mechanism) if "sasl" in caps else ("CAP", "END"))
                case "AUTHENTICATE", _:
                    self._authenticate(link)
                case "903", _:
                    authenticated = True
                    link.send("CAP", "END")
                case "902" | "904" | "905" | "906", [*_, reason]:
                    raise self._sasl_refused(quoted(reason))
                case "432", [*_, reason] if not tries:
                    raise Problem(
                        f"{self._where} refused the nick {self._settings.nick} "
                        f"({quoted(reason)}): choose another `nick`."
                    )
                case "432" | "433" | "436" | "437", _:
                    tries += 1
                    link.send("NICK", self._spare_nick(tries))
                case "464", _:
                    raise self._wrong_password()
                case "463" | "465", [*_, reason]:
                    raise Problem(
                        f"{self._where} has banned this host ({quoted(reason)}): ask its staff."
                    )
                case "001", [nick, *_]:
                    if (self._sasl_password or self._sasl_has_worked) and not authenticated:
                        raise self._no_sasl()
                    self._sasl_has_worked, self.offers_sasl = authenticated, "sasl" in offered
                    return nick, caps

    async def _read(self, link: Link) -> Message:
        """InspIRCd and ngIRCd have no numeric for a wrong password: they only say why they quit."""
        try:
            return await link.read()
        except Dropped as cause:
            if re.search("password|access denied", str(cause), re.IGNORECASE):
                raise self._wrong_password() from None
            raise

    def _request(self, link: Link, offered: dict[str, str]) -> None:
        """Where there is no SASL EXTERNAL, services know a certificate by its fingerprint."""
        if self._sasl_password and "sasl" not in offered:
            raise self._no_sasl()
        wanted = sorted(offered.keys() & _WANTED)
        external = "sasl" in offered and "EXTERNAL" in (offered["sasl"] or "EXTERNAL").split(",")
        if self._sasl_password or (self._settings.cert_file and external):
            wanted.append("sasl")
        link.send("CAP", *("REQ", " ".join(wanted)) if wanted else ("END",))

    def _authenticate(self, link: Link) -> None:
        plain = "\0".join((self._account, self._account, self._sasl_password))
        said = plain if self._sasl_password else self._settings.sasl_account
        encoded = base64.b64encode(said.encode()).decode()
        for start in range(0, len(encoded) + 1, _SASL_CHUNK):
            link.send("AUTHENTICATE", encoded[start : start + _SASL_CHUNK] or "+")

    def _spare_nick(self, tries: int) -> str:
        """After the first, they fit in the nine characters that every server allows."""
        if tries > _NICK_TRIES:
            raise Dropped("every nick that was tried is taken")
        nick = self._settings.nick
        return f"{nick}_" if tries == 1 else f"{nick[:6]}{random.randrange(100, 1000)}"

    def _wrong_password(self) -> Problem:
        if self._password:
            remedy = f"check the server password in {self._settings.password_env}"
        else:
            remedy = "if it needs a server password, set `password_env`"
        return Problem(f"{self._where} refused the login: {remedy}.")

    def _sasl_refused(self, reason: str) -> Problem:
        if self._sasl_password:
            return Problem(
                f"{self._where} refused the SASL login of {self._account} ({reason}): check "
                f"`sasl_account` and the password in {self._settings.sasl_password_env}."
            )
        return Problem(
            f"{self._where} refused the certificate in {self._settings.cert_file} ({reason}): "
            "add its fingerprint to the bot's account, with NickServ's CERT ADD."
        )

    def _no_sasl(self) -> Exception:
        if self._sasl_has_worked:
            return Dropped("it offers no SASL login just now, so its services may be down")
        return Problem(
            f"{self._where} offers no SASL login: wait for its services to come back, "
            "or remove `sasl_password_env`."
        )
