"""Which sums deserve a look. None of those is paid automatically."""

import gzip
import json
from contextlib import closing
from random import Random

import msgspec
import pytest
from sqlalchemy import insert

from spinword.game import events as e
from spinword.prizes import approving, claims, review, summaries
from spinword.prizes.clock import DAY_MS
from spinword.prizes.settings import PrizeSettings
from spinword.store import games, journal, rooms, tables
from spinword.store.db.database import FILE_NAME, Database
from spinword.store.money import ledger
from spinword.store.money.ledger import Account
from tests.support.hosting import Channel, open_host
from tests.support.lightning.books import Books
from tests.support.lightning.lnbits_mock import Pretend
from tests.support.programs import ROOT, until

pytestmark = pytest.mark.payouts

sqlite_only = pytest.mark.parametrize("where", ["sqlite"], indirect=True)
ANY_SUM = {"automatic_under": 10**9, "daily_budget": 10**9}
TRIO = ("ann", "bob", "cy")
FINDS = [e.Called(seat, "T", (seat,), False, 500) for seat in range(3)]


def turns(seat, cause, count=1):
    return [e.TurnEnded(seat, cause, 0, 0)] * count


def play(books, names=TRIO, events=FINDS, at=1, before=()):
    """Stores a game with just these events, which owes each of `names` 100 sats."""
    joins = [e.Joined(seat, f"id-{name}", "", "") for seat, name in enumerate(names)]
    for name in names:
        if not books.do(ledger.latest, f"id-{name}", 1):
            books.win(name, 1, approved=False)
    with books.database.write() as connection:
        number = 1 + sum(game.number for game in games.newest(connection, 1))
        room = rooms.save(
            connection, "irc/#wheel", {"spec": "{}", "listed": False, "owner": ""}, 1, Random(0)
        ).id
        games.begin(connection, games.StoredGame(number, room, "quick", "00", at), 0)
        games.end(connection, number, "over", at, "")
        stored = msgspec.json.encode([*before, *joins, e.Began(at), *events]).decode()
        move = {"game": number, "sequence": 1, "at": at, "version": 1, "events": stored}
        connection.execute(insert(tables.journal), move)
        for name in names:
            prize = (f"id-{name}", 100, Account.PRIZES, Account.OWED)
            ledger.post(connection, *prize, reason=ledger.PRIZE, now=at, game=number)


def looks(books):
    """By name, once it is seen that the others, and only they, would be paid automatically."""
    found = books.do(claims.reviewed, books.do(claims.everyone, PrizeSettings(**ANY_SUM)))
    assert all(bool(c.payable) != bool(c.review) for c in found if c.owed and c.wallet)
    return {claim.name: " ".join(claim.review) for claim in found if claim.review}


async def pay(books):
    world = Pretend(books.database)
    await world.pay(**ANY_SUM)
    return world


@sqlite_only
async def test_three_who_only_pass_are_owed_but_not_paid_automatically(books, tmp_path, run):
    async with open_host(tmp_path / "data") as host:
        channel = await Channel.open(host, rules="dollars", prizes=True)
        await channel.begin()
        table = channel.table
        lines = {"pass": "!pass", "buzz": "!buzz NO", "pick": "!pick H"}
        while await until(lambda: table.game.ended or any(channel.view.legal)):
            if table.game.ended:
                break
            seat, legal = next(pair for pair in enumerate(channel.view.legal) if pair[1])
            line = next(line for verb, line in lines.items() if verb in legal)
            assert not (await channel.say(channel.room.scene.name(seat), line)).refusal
        assert run("prizes", "list").count("never found a letter in game 1.") == 3
        for name in TRIO:
            await channel.say(name, f"!wallet {name}@wallet.example")
    listed = json.loads(run("prizes", "list", "--json"))
    assert [claim["review"] for claim in listed] == [["They never found a letter in game 1."]] * 3
    assert (await pay(books)).spent == 0
    assert run("prizes", "approve", "--all").count("deserves a look") == 3
    assert (await pay(books)).spent == 75_000


@sqlite_only
@pytest.mark.parametrize(
    ("of_cy", "flagged"),
    [
        ([], False),
        (turns(2, "bankrupt", 9), False),
        (turns(2, "missed", summaries.MISSES - 1), False),
        (turns(2, "time"), False),
        ([*turns(2, "passed", 9), e.Solved(2, "answer", "", 0)], False),
        (turns(2, "missed", summaries.MISSES), True),
        (turns(2, "time", 2), True),
        (turns(2, "passed"), True),
    ],
)
def test_bad_luck_is_told_from_not_trying(books, of_cy, flagged):
    play(books, events=[*FINDS[:2], *of_cy])
    assert set(looks(books)) == ({"cy"} if flagged else set())


@sqlite_only
def test_a_seat_is_followed_through_withdrawals_and_substitutions(books):
    gone = [e.Joined(0, "id-gone", "", ""), e.Withdrew(0, "id-gone")]
    events = [*turns(0, "passed"), *FINDS[1:], e.Substituted(0, "id-ann", "id-bob", "")]
    play(books, events=[*events, e.Substituted(1, "id-bob", "id-ann", "")], before=gone)
    assert set(looks(books)) == {"bob"}


def test_a_summary_says_the_same_once_it_is_saved(books):
    play(books, events=[*FINDS[:2], *turns(2, "passed")])
    racing, before = [summaries.Summaries(), summaries.Summaries()], looks(books)
    for each in racing:
        books.do(each.of, 1)
    for each in racing:
        books.do(each.save)
    books.do(lambda connection: connection.execute(tables.journal.delete()))
    assert looks(books) == before != {}


@sqlite_only
def test_a_damaged_game_holds_up_only_its_own_players(books):
    play(books, ("ann",), events=[{"type": "nonsense"}])
    play(books, ("bob",))
    assert looks(books) == {"ann": "The record of game 1 is damaged."}


async def test_a_reason_stands_until_the_whole_sum_is_paid(books):
    play(books, events=[*FINDS[:2], *turns(2, "passed")])
    for day in range(1, review.LATEST_GAMES + 2):
        play(books, ("cy",), at=day * DAY_MS)
    books.do(approving.correct, "id-cy", -101, "the first game", 1)
    books.approve("cy", 100)
    world = await pay(books)
    assert "game 1." in looks(books)["cy"]
    books.approve("cy")
    await world.pay()
    play(books, ("cy",))
    assert looks(books) == {}


@sqlite_only
@pytest.mark.parametrize(("days_apart", "flagged"), [(0, set(TRIO)), (3, set())])
async def test_the_same_table_is_noticed_though_its_earlier_games_are_paid(
    books, days_apart, flagged
):
    for game in range(review.SAME_TABLE_GAMES - 1):
        play(books, at=game * days_apart * DAY_MS)
    await pay(books)
    assert books.of("ann")[0] == 0
    play(books, TRIO[::-1], at=(game + 1) * days_apart * DAY_MS)
    assert set(looks(books)) == flagged


@sqlite_only
def test_regulars_with_changing_company_are_left_alone(books):
    for third in ("cy", "cy", "cy", "di", "cy", "di"):
        play(books, ("ann", "bob", third))
    assert set(looks(books)) == {"cy"}  # who has met nobody else in four games


async def test_one_wallet_for_several_seats_is_noticed_even_in_turn(books):
    play(books)
    books.set_wallet("bob", "ann+2@wallet.example")
    assert set(looks(books)) == {"ann", "bob"}
    books.set_wallet("bob", None)
    await pay(books)
    books.set_wallet("ann", "elsewhere@wallet.example")
    books.set_wallet("bob", "ann@wallet.example")
    assert looks(books) == {
        "bob": "One wallet serves several seats: it is also that of ann (id-ann)."
    }


@sqlite_only
async def test_one_wallet_on_two_platforms_is_noticed_only_while_both_are_owed(books):
    books.win("ann", 100, approved=False)
    await pay(books)
    books.win("annie", 100, "ann@wallet.example", approved=False)
    assert looks(books) == {}
    books.win("ann", 100, approved=False)
    assert set(looks(books)) == {"ann", "annie"}


@sqlite_only
def test_a_sum_that_was_carried_over_an_erasure_deserves_a_look(books, run):
    books.win("old", 100, None)
    books.win("new", 1, approved=False)
    books.do(ledger.post, "id-old", 100, Account.OWED, Account.PRIZES, reason="carried", now=2)
    books.do(ledger.post, "id-new", 100, Account.PRIZES, Account.OWED, reason="carried", now=2)
    assert looks(books) == {"new": review.CARRIED}
    assert "carried over from before an erasure" in run("prizes", "history", "new")
    assert "carried to a new player id" in run("prizes", "history", "old")


@sqlite_only
async def test_old_games_are_not_read_again_and_again(books, monkeypatch, run):
    for game in range(30):
        play(books, ("ann",), at=game * 9 * DAY_MS)
    read, reading = [], journal.read
    monkeypatch.setattr(journal, "read", lambda c, game: read.append(game) or reading(c, game))
    assert run("prizes", "list") == run("prizes", "list")
    assert len(read) == review.LATEST_GAMES
    await pay(books)
    play(books, ("ann",), at=999 * DAY_MS)
    read.clear()
    books.do(claims.everyone, PrizeSettings(**ANY_SUM))
    assert read == [31]


def test_a_game_of_the_first_release_is_read_too(tmp_path):
    frozen = ROOT / "tests/formats/tables-0003-events-1/database.gz"
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(frozen.read_bytes()))
    with closing(Database(tmp_path / FILE_NAME)) as database:
        books = Books(database)
        (cy,) = [claim for claim in books.do(claims.everyone, PrizeSettings()) if claim.owed]
        assert looks(books) == {}
        with database.write() as connection:
            theirs = tables.players.update().filter_by(id=cy.player)
            connection.execute(theirs.values(wallet="ann@wallet.example"))
        assert "several seats" in looks(books)["cy"]  # ann is paid, so only the game links them
