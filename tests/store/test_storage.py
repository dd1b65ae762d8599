"""Each of these runs on SQLite and on PostgreSQL."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, select, text, update
from sqlalchemy.exc import IntegrityError

from spinword import fairness
from spinword.clock import wall_clock
from spinword.errors import Problem
from spinword.game import moves as m
from spinword.game.league import League
from spinword.game.refusal import Reason
from spinword.game.state import Question
from spinword.host.history import records
from spinword.store import counters, games, journal, league, leases, tables
from spinword.store.db import backup
from spinword.store.db.database import Database
from spinword.store.db.group_commit import Overtaken
from spinword.store.journal import JournalEntry
from spinword.store.money import ledger
from spinword.store.money import tables as money_tables
from tests.support.hosting import KNOWN, Channel, open_host, stock
from tests.support.programs import until


async def played(host, count=1, **options):
    channel = await Channel.open(host, **{"rules": "quick"} | options)
    for _ in range(count):
        await channel.begin()
        await channel.play()
    return channel


def contents(database):
    with database.read() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in tables.metadata.sorted_tables
        }


def test_the_migrations_build_the_tables_that_the_code_describes(where):
    with closing(Database(where)) as database, database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), money_tables.metadata) == []


def test_a_database_from_a_newer_release_is_refused(where):
    with closing(Database(where)) as database, database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Problem, match="newer release"):
        Database(where)


@pytest.mark.postgres
def test_a_postgresql_database_holds_any_name_or_is_refused(postgres):
    with pytest.raises(Problem, match="-E UTF8"):
        Database(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))
    url = postgres.new_database("ENCODING SQL_ASCII TEMPLATE template0")
    with closing(Database(url)) as database, database.write() as connection:
        assert counters.count_up(connection, "Zoë 🎡") == 1
        assert connection.scalar(select(tables.facts.c.name)) == "Zoë 🎡"


async def test_a_move_that_is_overtaken_fails_alone_and_writes_nothing_else(where):
    async with open_host(where) as host:
        room = (channel := await Channel.open(host)).room
        await channel.say("ann", "!wheel")
        database, noted = host.database, []
        saves = [
            database.saving(
                room.id, JournalEntry(1, sequence, at, []), at, lambda _, at=at: noted.append(at)
            )
            for sequence, at in ((1, 10), (99, 20), (99, 30))
        ]
        failures = await asyncio.gather(*saves, return_exceptions=True)
        assert list(map(type, failures)) == [Overtaken, type(None), Overtaken]
        assert noted == [20]
        assert [entry.at for entry in await database.reading(journal.read, 1, 98)] == [20]


@pytest.mark.postgres
async def test_one_read_gives_each_game_what_follows_its_own_place(postgres):
    with closing(Database(postgres.new_database())) as database:
        entries = [
            JournalEntry(game, sequence, 0, []) for game in (1, 2, 3) for sequence in (1, 2, 3)
        ]
        await database.writing(journal.append, [(entry, None) for entry in entries])
        found = await database.reading(journal.read_each, {1: 1, 2: 3, 3: 2})
        assert found == {1: entries[1:3], 2: [], 3: entries[8:]}
        assert await database.reading(journal.read_each, {}) == {}


async def test_a_game_resumes_with_the_same_puzzle_money_and_pending_spin(where):
    async with open_host(where) as host:
        channel = await Channel.open(host)
        await channel.begin()
        await channel.play(stop=lambda view: view.round > 1 and view.question is Question.CONSONANT)
        before = channel.view
    async with open_host(where) as host:
        restarted_at = wall_clock()
        channel = await Channel.open(host)
        after = channel.view
        assert (after.board, after.seats, after.rate) == (before.board, before.seats, before.rate)
        assert after.deadline >= restarted_at + 30_000
        assert "_ _" in channel.text
        await channel.play()
        assert "That's our show" in channel.text


async def test_a_room_repeats_no_puzzle_until_its_pack_is_used_up_across_restarts(where):
    dealt = []
    for _ in range(5):
        async with open_host(where) as host:
            dealt += (await played(host)).table.played
    assert len(set(dealt[: len(KNOWN)])) == len(KNOWN) < len(dealt)


async def test_a_skipped_puzzle_is_retired(where):
    async with open_host(where) as host:
        channel = await Channel.open(host)
        await channel.begin()
        for count in range(1, len(KNOWN) + 2):
            await until(lambda count=count: len(channel.table.played) == count)
            await channel.say("op", "!skip")
        assert len(set(channel.table.played)) == len(channel.table.played)


async def test_two_hosts_that_race_for_one_move_play_it_once(where):
    async with open_host(where) as one, open_host(where) as other:
        first = await Channel.open(one, medium="screen", rules="satoshis")
        await first.begin()
        await until(lambda: first.view.control == 0)
        second = await Channel.open(other, medium="screen", rules="satoshis")
        replies = await asyncio.gather(first.say("ann", "!pass"), second.say("ann", "!pass"))
        assert {reply.refusal for reply in replies} == {None, Reason.NOT_YOUR_TURN}
        assert first.view.control == second.view.control == 1


async def test_one_games_failed_write_does_not_fail_the_others_in_its_commit(where):
    async with open_host(where) as host:
        channels = [await Channel.open(host, key, "screen", rules="satoshis") for key in "ab"]
        for channel in channels:
            await channel.begin()
            await until(lambda channel=channel: channel.view.control == 0)
        outcomes = await asyncio.gather(
            channels[0].log.play(lambda _: [m.Pass(0)], lambda connection: 1 / 0),
            channels[1].log.play(lambda _: [m.Pass(0)]),
            return_exceptions=True,
        )
        await channels[0].log.catch_up()
        assert isinstance(outcomes[0], ZeroDivisionError)
        assert [channel.view.control for channel in channels] == [0, 1]


async def test_a_record_waits_for_the_end_and_matches_what_was_posted(where):
    async with open_host(where) as host:
        channel, database = await Channel.open(host, rules="quick"), host.database
        await channel.begin()
        with pytest.raises(Problem, match="still being played"):
            await database.reading(records.stored_record, 1)
        await channel.play()
        record = json.loads(await database.reading(records.stored_record, 1))
        assert fairness.commitment_to(bytes.fromhex(record["seed"])) in channel.lines[0]
        assert fairness.hash_of(record["events"]) in channel.lines[-1]


async def test_the_ledger_takes_a_prize_once_and_is_never_changed(where):
    async with open_host(where) as host:
        channel, database = await played(host, prizes=True), host.database
        winner = channel.view.seats[channel.view.winner].player
        again = (winner, 1, ledger.Account.PRIZES, ledger.Account.OWED)
        with pytest.raises(IntegrityError):
            await database.writing(ledger.post, *again, reason=ledger.PRIZE, now=0, game=1)
        for change in (update(tables.ledger).values(sats=1), delete(tables.ledger)):
            with pytest.raises(IntegrityError, match="append-only"), database.write() as connection:
                connection.execute(change)


async def test_league_tables_add_up_the_games(where):
    async with open_host(where) as host:
        channel, results = await Channel.open(host, rules="quick"), []
        for rules in ("quick", "quick", "dollars", "quick"):
            await channel.begin(rules=rules)
            await channel.play()
            results.append(channel.view)

        async def table(**scope):
            asked = League("test/#wheel", **scope)
            found = await host.database.reading(league.top, asked, wall_clock(), 9)
            return {tally.name: tally for tally in found}

        for seat, name in enumerate(("ann", "bob", "cy")):
            tally = (await table(period="week"))[name]
            wins = "".join("W" if view.winner == seat else " " for view in results)
            assert (tally.games, tally.wins, tally.bonus_won) == (
                4,
                wins.count("W"),
                wins.count("W"),
            )
            assert tally.winnings == sum(view.prizes[seat] for view in results)
            assert tally.best_game == max(view.prizes[seat] for view in results)
            assert tally.toss_ups == sum(view.seats[seat].toss_ups for view in results)
            assert tally.streak == len(wins.split(" ")[-1])
            assert tally.best_streak == max(map(len, wins.split(" ")))
        assert (await table(rules="dollars"))["ann"].games == 1
        assert await table(computers=True) == {}
        assert "1 game," in (await channel.say("cy", "!stats ann dollars month")).lines[0].text
        assert "this week: 1. " in (await channel.say("cy", "!top week")).lines[0].text


async def test_an_erased_player_leaves_the_totals_and_the_proof_intact(where):
    async with open_host(where) as host:
        channel, database = await played(host, prizes=True), host.database
        await channel.say("ann", "!wallet ann@example.com")
        before = json.loads(await database.reading(records.stored_record, 1))
        balances = await database.reading(ledger.balances)
        await channel.say("ann", "!forget")
        assert "'ann'" in repr(contents(database))
        await channel.say("ann", "!forget me")
        after = json.loads(await database.reading(records.stored_record, 1))
        assert sorted(after.pop("names").values()) == ["(erased)", "bob", "cy"]
        assert after == {key: value for key, value in before.items() if key != "names"}
        assert await database.reading(ledger.balances) == balances
        assert "ann" not in repr(contents(database)).replace("announced", "").split("'journal'")[0]
        assert "example.com" not in repr(contents(database))


async def test_a_backup_made_in_mid_game_restores_whole_to_either_database(where, tmp_path):
    async with open_host(tmp_path / "live") as host:
        channel = await played(host, prizes=True)
        await channel.begin(("dee", "eve", "fay"))
        await channel.play(stop=lambda view: view.question is Question.CONSONANT)
        await until(lambda: channel.table.game.clock.delivered)
        assert backup.back_up(host.database, tmp_path / "first") == 2
        saved = contents(host.database)
    with closing(Database(where)) as database:
        backup.restore(tmp_path / "first", database)
        (hold,) = set(contents(database)["facts"]) - set(saved["facts"])
        saved["facts"] = sorted([*saved["facts"], hold])
        assert (hold[0], contents(database)) == ("restore", saved)
        with pytest.raises(Problem, match="in use already"):
            backup.restore(tmp_path / "first", database)
        backup.back_up(database, tmp_path / "second")
    with pytest.raises(Problem, match="is a backup"):
        Database(tmp_path / "second")
    with closing(sqlite3.connect(tmp_path / "second")) as file:
        file.execute("PRAGMA application_id=0")
    with closing(Database(tmp_path / "second")) as second:
        assert contents(second) == saved
    async with open_host(where) as host:
        await (await Channel.open(host, rules="quick", prizes=True)).play()
        stock(host.database, "practice")
        assert (await played(host, key="test/#new", packs=("practice",))).view.game == 3


def test_whoever_restores_the_wrong_file_is_not_told_to_restore_a_backup(tmp_path):
    (wrong := tmp_path / "list.csv").write_text("Phrase,NOT A BACKUP\n" * 10)
    with closing(Database(tmp_path / "new")) as database, pytest.raises(Problem) as refused:
        backup.restore(wrong, database)
    assert str(refused.value).endswith("give another file that `spinword backup` made.")


async def test_a_lease_has_one_holder_until_it_lapses(where):
    with closing(Database(where)) as database:

        def take(holder, at):
            return database.writing(leases.take, "irc", holder, at, at + 10)

        assert sorted(await asyncio.gather(take("a", 0), take("b", 0))) == [False, True]
        assert not await take("c", 9)
        assert await take("c", 11)
        assert await take("c", 12)


async def test_an_overdue_game_goes_to_one_claimant(where):
    async with open_host(where) as host:
        channel = await Channel.open(host, medium="screen")
        await channel.say("ann", "!wheel")
        later = channel.view.deadline + (60_000 if host.database.shared else 660_000)
        claim = (games.claim_overdue, later, later + 1000, 10)
        claims = await asyncio.gather(*(host.database.writing(*claim) for _ in range(4)))
        assert sorted(claims) == [[], [], [], [channel.room.id]]
