"""An operator's set-up: prize rooms, their rules, a private pack and invitations."""

import itertools
import random
from collections.abc import Mapping
from pathlib import Path

import httpx
from starlette.requests import HTTPConnection
from starlette.responses import Response

from spinword.frontends.web.security.identity import Cookies, Invitation
from spinword.frontends.web.settings import WebRoom
from spinword.game.puzzle import Puzzle
from spinword.game.rules.alphabet import ENGLISH
from spinword.host.node import Node
from spinword.store import counters, invitations, packs, players, rooms
from spinword.store.db.database import Database
from spinword.store.players import player_id

PACK = "private"
NAMES = ("Ann", "Bob", "Cy")

_WORDS = (
    "AXIOM BACON BADGE BUMPY CAMP CHALK CHIMP COACH COMIC CUBIC DAMP DOUGH DUCK FOAM FUDGE GAWK "
    "HAVOC HUMID JUMBO KAYAK MAGIC MOCHA MUDDY OAK PATCH PIVOT POUCH QUICK VIVID WAGON WHIP YACHT"
)

PRACTICE = "practice"  # a room, and its pack

_RULES = """\
name = "{name}"
[wheel]
wedges = ["top", 300, 600, "bankrupt", 500, 700, 900, "lose-a-turn", 650, 750, 350, 400]
[clocks]
decision = {seconds}
[turns]
timeouts_until_away = 100
stalled_turns = 100
[prizes]
minimum = 100
"""

ONE_ROUND = """\
[[segments]]
kind = "round"
top = 2000
"""

WHOLE_SHOW = f"""\
[[segments]]
kind = "toss-up"
prize = 1000
{ONE_ROUND}[[segments]]
kind = "bonus"
seconds = 120
envelopes = [2000, 3000, 5000]
envelope_word = "HAT"
"""

_CROWD = """\
name = "throng"
seats = 0
[wheel]
wedges = ["top", 100, 240, 160, 300, 200, 120, 400, 180, 260, 140, 320]
[[segments]]
kind = "crowd"
top = 800
puzzles = 2
vote_seconds = 1
late_seconds = 1
silent_votes = 100
"""

_SETTINGS = """\
[prizes]
daily_budget = 1_000_000_000_000
cooldown_minutes = 0
lnbits_url = "{lnbits}"
[web]
rules = {rule_files}
packs = ["standard", "practice"]
break_seconds = 0
sockets_per_client = 10_000
requests_per_minute = 1_000_000
messages_per_second = 10_000
queued_frames = 10_000
"""

_ROOM = """\
[[web.rooms]]
name = "{name}"
rules = "{rule_file}"
packs = ["{pack}"]
break_seconds = 0
prizes = {prizes}
"""


def stock(database: Database, count: int) -> dict[str, str]:
    """Returns the answers by category. Each puzzle has its own, so a player can look it up."""
    phrases = list(itertools.islice(itertools.permutations(_WORDS.split(), 4), count))
    random.Random(0).shuffle(phrases)
    answers = {f"Crate {number}": " ".join(words) for number, words in enumerate(phrases)}
    cards = [
        (ENGLISH.spelling(answer), Puzzle(category, answer)) for category, answer in answers.items()
    ]
    with database.write() as connection:
        packs.add(connection, PACK, cards[20:])
        packs.add(connection, PRACTICE, cards[:20])
    return answers


def settings(
    folder: Path, clocks: Mapping[str, int], segments: str = WHOLE_SHOW, lnbits: str = ""
) -> str:
    """For a room of each name, with that many seconds to decide. Writes the rule files.

    All but the one named `PRACTICE` are prize rooms.
    """
    folder.mkdir(parents=True, exist_ok=True)
    files = {seconds: f"clock{seconds}.toml" for seconds in clocks.values()}
    for seconds, file in files.items():
        rules = _RULES.format(name=Path(file).stem, seconds=seconds)
        (folder / file).write_text(rules + segments, "utf-8")
    (folder / "crowd.toml").write_text(_CROWD, "utf-8")
    return _SETTINGS.format(rule_files=[*files.values(), "crowd.toml"], lnbits=lnbits) + "".join(
        _ROOM.format(
            name=name,
            rule_file=files[seconds],
            pack=PRACTICE if name == PRACTICE else PACK,
            prizes="false" if name == PRACTICE else "true",
        )
        for name, seconds in clocks.items()
    )


def invite(database: Database, room: str) -> tuple[str, list[str]]:
    """The room's code and a cookie for each seat, once a server has opened it."""
    cookies = Cookies(Node(database).signing_key("visitor"), always_secure=True)
    with database.write() as connection:
        stored = rooms.find(connection, key=WebRoom(name=room).key)
        assert stored
        secret = counters.secret(connection, random.SystemRandom())
        for name in NAMES:
            player = player_id(secret, "web", "invited", account := f"{room}/{name}")
            if not invitations.find(connection, player=player):
                players.remember(connection, player, account, name)
                accepted = invitations.Invitation(player, stored.id, account, account, 0, "held")
                invitations.add(connection, accepted)
    browser, seats = HTTPConnection({"type": "http", "headers": []}), []
    for name in NAMES:
        response = Response()
        cookies.invite(browser, response, Invitation(stored.code, f"{room}/{name}", name))
        seats.append(response.headers["set-cookie"].partition(";")[0])
    return stored.code, seats


async def visit(url: str, kind: str, people: int) -> tuple[str, list[str]]:
    """A visitor's new room, as its code and a cookie for each person. The first one made it."""
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=120) as client:
        wanted = {"name": "Owner", "kind": kind, "packs": [PRACTICE]}
        replies = [(await client.post("/api/rooms", json=wanted)).raise_for_status()]
        code = replies[0].json()["code"]
        for number in range(1, people):
            client.cookies.clear()
            named = await client.put(f"/api/rooms/{code}/me", json={"name": f"Guest {number}"})
            replies.append(named.raise_for_status())
    return code, [reply.headers["set-cookie"].partition(";")[0] for reply in replies]
