"""What managers may choose, and what only the bot's operator may."""

import asyncio
import re

import discord
import msgspec
import pytest
from simcord.backend.models import Overwrite

from spinword.errors import Problem
from spinword.frontends.discord import bot
from spinword.frontends.discord.settings import DiscordRoom, DiscordServer, DiscordSettings
from spinword.game.puzzle import Puzzle
from spinword.game.state import Hold, Stage
from spinword.rule_files import FOLDER
from tests.support.chat.discord_sim import SERVER, Server, privately, said, settings, simulated
from tests.support.hosting import KNOWN, open_host, stock
from tests.support.programs import until
from tests.support.rule_files import ARMENIAN

pytestmark = pytest.mark.platforms


@pytest.fixture
async def host(tmp_path):
    rules = (FOLDER / "quick.toml").read_text().replace('name = "quick"', 'name = "house"')
    (tmp_path / "house.toml").write_text(rules)
    async with open_host(tmp_path / "data", folder=tmp_path) as host:
        for pack in ("ours", "theirs"):
            stock(host.database, pack)
        secret = [Puzzle(each.category, each.answer[::-1]) for each in KNOWN]
        stock(host.database, "secret", secret)
        yield host


@pytest.fixture
async def server(host, monkeypatch):
    offers = (
        DiscordServer(SERVER, ("house.toml",), ("ours",)),
        DiscordServer(7, packs=("theirs",)),
    )
    async with simulated(host, monkeypatch, servers=offers) as server:
        yield server


def prize_room(channel, **more):
    options = {"rules": "quick", "packs": ("secret",), "break_seconds": 0}
    return DiscordRoom(channel=channel, prizes=True, **options, **more)


async def test_a_channel_is_a_room_once_a_manager_says_so(server):
    assert "/spinword setup" in privately(await server.slash(server.ann, "wheel"))
    reply = said(await server.set_up(rules="House", packs="ours, known"))
    assert "plays house, with puzzles from ours and known" in reply
    spec = server.room.spec
    assert (spec.key, spec.community) == (
        f"discord/{SERVER}/{server.channel.id}",
        f"discord/{SERVER}",
    )
    assert not spec.options.listed and not spec.options.prizes
    other = server.guild.create_text_channel("general")
    assert server.channel.mention in privately(await server.ann.slash(other, "wheel"))


async def test_only_a_manager_sets_up_even_where_the_command_is_shown_to_all(server):
    command = next(c for c in await server.env.bot.tree.fetch_commands() if c.name == "spinword")
    server.guild.set_command_permissions(command, {server.ann: True})
    assert "Manage Server" in privately(await server.slash(server.ann, "spinword setup"))


async def test_managers_choose_only_from_what_their_server_is_offered(server):
    for choice in ({"rules": "house.toml"}, {"packs": "theirs"}, {"packs": "known,secret"}):
        assert "not on offer here" in privately(await server.set_up(**choice))
    assert not server.env.bot.channels.by_id
    hints = await server.manager.autocomplete(server.channel, "spinword setup", "packs", "")
    assert [hint["value"] for hint in hints] == ["known", "ours"]


async def test_choices_outlast_a_restart_unless_they_are_withdrawn(server):
    await server.set_up(rules="satoshis", packs="ours,known")
    await server.slash(
        server.manager, "spinword night", day="friday", time="20:00", zone="asia/tokyo"
    )
    await server.restart()
    options = server.room.spec.options
    assert (options.rules, options.packs) == ("satoshis", ("known",))
    assert [(night.day, night.zone) for night in options.nights] == [("friday", "Asia/Tokyo")]
    await server.slash(server.manager, "spinword no-nights")
    assert server.room.spec.options.nights == ()


async def test_a_manager_chooses_a_language_between_games_and_it_outlasts_a_restart(server):
    await server.restart(packs=("standard", "known"))
    hints = await server.manager.autocomplete(server.channel, "spinword setup", "language", "рус")
    assert [hint["value"] for hint in hints] == ["Русский (ru)"]
    assert "not on offer" in privately(await server.set_up(language="../xx.toml"))
    assert "is in en" in privately(await server.set_up(language="es", packs="known"))
    assert "in Español" in said(await server.set_up(language="español"))
    await server.set_up(rules="quick")
    await server.restart(packs=("standard", "known"))
    await server.slash(server.ann, "wheel")
    assert server.room.scene.rules.letters.language == "es"
    assert "A game is on" in privately(await server.set_up(language="Русский (ru)"))
    await server.restart()  # with only an English pack on offer
    assert not server.env.bot.channels.by_id


async def test_slash_commands_are_offered_in_the_readers_language_within_discords_limits(server):
    sent = next(each.json for each in server.env.http_requests if each.method == "PUT")
    commands = {each["name"]: each for each in sent}
    assert commands["spin"]["name_localizations"]["es-419"] == "girar"
    assert commands["spin"]["options"][0]["name_localizations"]["de"] == "zahl"
    assert commands["queue"]["options"][0]["description_localizations"]["de"].endswith(" raffle")
    assert not commands.pop("spinword").get("description_localizations")
    for locale in ("es-ES", "de", "fr", "ru"):
        for siblings in (commands.values(), *(each["options"] for each in commands.values())):
            names = [e.get("name_localizations", {}).get(locale, e["name"]) for e in siblings]
            assert len(set(names)) == len(names)
            for name, each in zip(names, siblings, strict=True):
                assert re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
                assert name == each["name"] or name not in [other["name"] for other in siblings]
                assert 0 < len(each["description_localizations"][locale]) <= 100


async def test_keywords_are_suggested_in_the_rooms_language(server):
    await server.restart(packs=("standard",))
    await server.set_up(language="es")
    (offer,) = await server.manager.autocomplete(server.channel, "queue", "action", "cerr")
    await server.slash(server.manager, "queue", action=offer["value"])
    assert server.room.line("queue.close").text in server.text


async def test_a_communitys_script_that_the_font_lacks_gets_a_board_in_text(server, host, tmp_path):
    (file := tmp_path / "hy.toml").write_text(ARMENIAN, "utf-8")
    stock(host.database, "hay", [Puzzle("Բան", "ԲԱՐԵՎ")], str(file))
    await server.restart(language_files=("hy.toml",), packs=("hay",))
    await server.set_up(language="hy", rules="satoshis")
    await server.slash(server.ann, "wheel")
    await server.slash(server.bob, "join")
    await server.slash(server.cy, "join")
    await until(lambda: "_ _ _ _ _" in server.text)
    assert not any(message.attachments for message in server.messages)


async def test_a_room_outlasts_the_erasure_of_the_manager_who_made_it(server):
    await server.set_up(rules="satoshis")
    owner = server.room.spec.owner
    await server.slash(server.manager, "wallet", address="mia@wallet.example.com")
    assert "erased" in privately(await server.slash(server.manager, "forget", confirm="me"))
    await server.restart()
    assert owner and server.room.spec.owner == owner
    assert "mia@" not in privately(await server.slash(server.manager, "wallet"))
    await server.slash(server.ann, "wheel")
    assert "Game 1 is satoshis!" in server.text


async def test_two_servers_play_at_once_and_neither_runs_the_other(server):
    other = Server(server.env, server.host, SERVER + 1)
    await server.begin("satoshis")
    await other.begin("quick")
    assert other.room.spec.league != server.room.spec.league
    await other.ann.click(await other.current_board(), label="Buzz")
    visitor = other.guild.add_member(server.manager.user)
    assert "Only an operator" in privately(await other.slash(visitor, "stop"))
    await other.slash(other.manager, "stop")
    await server.ann.click(await server.current_board(), label="Pass")
    assert (other.view.stage, server.view.control) == (Stage.ABANDONED, 1)
    assert "abandoned" in other.text and "abandoned" not in server.text


async def test_a_mistyped_night_says_what_is_wanted(server):
    await server.set_up()
    night = {"day": "daily", "time": "8pm", "zone": "UTC"}
    assert "such as 20" in privately(await server.slash(server.manager, "spinword night", **night))


async def test_closing_abandons_the_game_with_its_proof_and_lasts(server):
    await server.begin()
    await server.slash(server.manager, "spinword close")
    assert "Proof of game 1" in server.text
    assert not any(board.components for board in server.boards)
    await server.restart()
    assert "/spinword setup" in privately(await server.slash(server.ann, "wheel"))


@pytest.mark.parametrize("fixed", [False, True])
async def test_a_room_is_closed_in_its_own_language(server, fixed):
    room = DiscordRoom(channel=server.channel.id, language="es")
    await server.restart(packs=("standard",), rooms=(room,) if fixed else ())
    await server.set_up(language="es")
    await server.slash(server.ann, "wheel")
    abandoned = server.room.line("abandoned.stopped").text
    await (server.restart() if fixed else server.slash(server.manager, "spinword close"))
    assert abandoned in server.text
    assert not any(each.components for each in server.messages)


async def test_a_missing_permission_is_named_in_the_rooms_language(server):
    await server.restart(packs=("standard",))
    await server.set_up(language="de")
    denied = Overwrite(server.guild.default_role.id, 0, 0, discord.Permissions.attach_files.flag)
    server.env.backend.set_overwrite(server.channel.id, denied)
    assert "Dateien anhängen" in privately(await server.slash(server.ann, "wheel"))


async def test_a_channel_deleted_while_the_bot_was_away_is_closed(server):
    await server.set_up()
    await server.env.bot.channels.shut()
    server.env.backend.delete_channel(server.channel.id)
    await server.restart()
    assert not server.env.bot.channels.by_id


async def test_closing_twice_at_once_leaves_nothing_to_post_a_second_board(server):
    await server.set_up()
    channels = server.env.bot.channels
    await asyncio.gather(*[channels.close(channels.by_id[server.channel.id]) for _ in range(2)])
    await server.set_up()
    await server.slash(server.ann, "wheel")
    await server.current_board()
    assert server.text.count("Game 1 is") == 1


async def test_closing_cancels_a_tournament(server):
    await server.set_up()
    await server.slash(server.manager, "tournament")
    await server.slash(server.manager, "spinword close")
    await server.set_up()
    await server.slash(server.ann, "wheel")
    assert server.room.live


async def test_a_game_on_a_server_that_put_the_bot_out_while_it_was_away_is_abandoned(server):
    await server.begin()
    await server.env.bot.channels.shut()
    server.env.backend.remove_guild(server.guild.id)
    await server.restart()
    assert server.view.stage is Stage.ABANDONED


async def test_account_commands_are_answered_in_the_language_of_the_askers_server(server):
    await server.restart(packs=("standard", "known"))
    await server.set_up(language="es")
    other = Server(server.env, server.host, SERVER + 1)
    await other.set_up()
    general = other.guild.create_text_channel("general")
    for channel in (other.channel, general):
        assert "owed" in privately(await other.ann.slash(channel, "balance"))
    assert "owed" not in privately(await server.slash(server.ann, "balance"))
    await server.ann.send_dm("!saldo")
    assert "sats" in server.ann.user.dm_channel.history()[-1].content
    await other.slash(other.bob, "help")
    await other.bob.send_dm("!balance")
    assert "owed" in other.bob.user.dm_channel.history()[-1].content


async def test_a_prize_room_answers_only_to_the_bots_operators(server):
    await server.restart(rooms=(prize_room(server.channel.id),), operators=(str(server.cy.id),))
    await server.slash(server.ann, "wheel")
    assert "This one is for real" in server.text
    for command in ("spinword setup", "spinword close", "spinword no-nights"):
        assert "Only the bot's operator" in privately(await server.slash(server.manager, command))
    assert "plays for prizes, and a crowd's" in privately(await server.set_up(rules="crowd"))
    assert "Only an operator" in privately(await server.slash(server.manager, "stop"))
    await server.slash(server.cy, "stop")
    assert server.view.stage is Stage.ABANDONED


async def test_a_prize_room_taken_out_of_the_settings_is_one_no_more(server):
    await server.restart(rooms=(prize_room(server.channel.id),))
    await server.slash(server.ann, "wheel")
    room = server.room
    await server.restart()
    assert not room.spec.options.prizes and room.scene.view.stage is Stage.ABANDONED
    await server.set_up()
    assert (room.spec.options.prizes, room.spec.options.packs) == (False, ("known",))


async def test_a_missing_permission_is_named_and_the_game_waits_for_it(server):
    await server.begin("satoshis")
    channel = server.env.bot.get_channel(server.channel.id)
    backend, everyone = server.env.backend, server.guild.default_role.id
    denied = discord.Permissions(attach_files=True, read_message_history=True).value
    backend.set_overwrite(channel.id, Overwrite(everyone, 0, 0, denied))
    await until(lambda: server.view.hold is Hold.EMPTY)
    await until(lambda: "without Attach Files and Read Message History" in server.text)
    assert "Attach Files" in privately(await server.slash(server.ann, "pass"))
    assert "Attach Files" in privately(await server.set_up())
    backend.delete_overwrite(channel.id, everyone)
    await until(lambda: not server.view.hold)
    await server.slash(server.ann, "pass")
    assert server.view.control == 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"token_env": "NO_SUCH_VARIABLE"}, "environment variable NO_SUCH_VARIABLE"),
        ({"packs": ("missing",)}, "no pack called 'missing'"),
        ({"servers": (DiscordServer(1, ("gone.toml",)),)}, "gone.toml"),
        ({"language_files": ("lost.toml",)}, "lost.toml"),
        ({"rooms": (DiscordRoom(channel=5, language="ar"),)}, "right to left"),
        ({"rooms": (DiscordRoom(channel=5), DiscordRoom(channel="5"))}, "twice"),
        ({"rooms": (DiscordRoom(channel=5, relays=("bridge",)),)}, "channel 5 has `relays`"),
        ({"rooms": (DiscordRoom(channel=5, prizes=True, rules="quick"),)}, "needs a private one"),
        ({"rooms": (prize_room(5, prize_scale=1000),)}, "daily_budget"),
        ({"rooms": (prize_room(5),), "packs": ("secret",)}, "must not practise"),
    ],
)
async def test_a_mistake_in_the_settings_is_refused_at_start_up(
    host, monkeypatch, mistake, message
):
    monkeypatch.setenv("SPINWORD_DISCORD_TOKEN", "made.up")
    with pytest.raises(Problem, match=message):
        await bot.prepare(host, settings(**mistake))


def test_a_token_in_the_settings_file_is_an_unknown_setting():
    with pytest.raises(msgspec.ValidationError, match="token"):
        msgspec.convert({"token": "made.up"}, DiscordSettings)
