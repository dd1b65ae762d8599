"""What a command is, and cutting a line of chat into its name and argument."""

import re
import unicodedata
from typing import Literal

from msgspec import Struct

from spinword.text import one_line

MAX_ARGUMENT = 300
# What a contestant's commands mean in a crowd's game.
IN_A_CROWD = {"call": "vote", "buy": "vote", "solve": "guess", "buzz": "guess"}

# Only a colour code takes digits with it, so a bold 12 is still 12.
_IRC_CODES = re.compile(
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04(?:[0-9a-fA-F]{6}(?:,[0-9a-fA-F]{6})?)?"
    r"|[\x02\x0f\x11\x16\x1d\x1e\x1f]"
)
_COMMAND = re.compile(r" ?([^\W\d_]+)[:,]? ?(.*)")


class Argument(Struct, frozen=True):
    name: str
    help: str
    required: bool = False
    kind: Literal["text", "number", "person"] = "text"


class CommandSpec(Struct, frozen=True, kw_only=True):
    """What a front end needs to know about a command. The host's table declares them all."""

    name: str
    help: str
    # An answer costs no reading of the database. An account is always the speaker's own.
    topic: Literal["seat", "move", "ruling", "answer", "league", "account", "proof", "audience"]
    # A room's creator counts as an operator for what is the owner's.
    who: Literal["anyone", "owner", "operator"] = "anyone"
    arguments: tuple[Argument, ...] = ()  # typed one after another, with spaces between
    aliases: tuple[str, ...] = ()
    in_private: bool = False  # it also works away from the room's channel
    for_all_to_see: bool = False  # its reply is public, where replies can be private
    bare: bool = False  # at a keyboard it needs no `!`, as it cannot spoil a game by accident
    listed: tuple[Literal["idle", "playing"], ...] = ()  # when `!help` ends with it


class Command(Struct, frozen=True, gc=False):
    name: str
    argument: str = ""
    unsure: bool = False  # it may have been meant, so the host gives a hint and plays nothing


def tidied(line: str) -> str:
    return one_line(_IRC_CODES.sub("", line[: MAX_ARGUMENT * 10]))


def split(text: str, prefix: str) -> tuple[str, str] | None:
    """The name and argument of any bot's command. The prefix may be typed in full width."""
    if unicodedata.normalize("NFKC", text[: len(prefix)]) != unicodedata.normalize("NFKC", prefix):
        return None
    found = _COMMAND.fullmatch(text, len(prefix))
    return (unicodedata.normalize("NFKC", found[1]).lower(), found[2]) if found else None
