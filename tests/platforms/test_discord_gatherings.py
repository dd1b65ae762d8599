"""Playing along, crowds, teams, the queue and tournaments, on a simulated Discord."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from spinword.frontends.discord import channel, words
from spinword.frontends.discord.board.controls import Control
from spinword.frontends.discord.gatherings import bracket
from spinword.frontends.discord.gatherings.panels import panels_of
from spinword.game.state import Question, Stage
from spinword.host.api.panels import Entrant, Heat, Named, Tournament
from spinword.host.lobby import queue
from spinword.show.catalogue import load_catalogue
from tests.support.chat.discord_sim import items, labels, privately, said, simulated
from tests.support.hosting import answer_to
from tests.support.programs import until
from tests.support.virtual_time import skip_idle_time

pytestmark = pytest.mark.platforms


@pytest.fixture
async def server(host, monkeypatch):
    async with simulated(host, monkeypatch) as server:
        yield server


async def offering(server, label):
    """The latest message that has this control."""
    found = await until(lambda: [m for m in server.messages if label in labels(m)], every=0.05)
    return found[-1]


async def pictured(server, text):
    await until(lambda: text in server.boards[-1].attachments[0].description, every=0.05)


async def vote(who, menus, letter):
    menu = next(m for m in items(menus) if letter in [o.value for o in getattr(m, "options", ())])
    return privately(await who.select(menus, [letter], custom_id=menu.custom_id))


async def fill_in(who, message, label, text):
    return privately(await who.submit_modal(await who.click(message, label=label), {"text": text}))


def requests(server, method):
    return [each for each in server.env.http_requests if each.method == method]


async def test_a_crowd_plays_a_whole_puzzle_with_menus_and_a_form(server, monkeypatch):
    skip_idle_time(monkeypatch)
    await server.set_up()
    await server.slash(server.ann, "wheel", rules="crowd 1")
    menus = await offering(server, "Vote for a consonant")
    assert [len(getattr(each, "options", ())) for each in items(menus)] == [21, 5, 0]
    answer = answer_to(server.view.board)
    letter = next(c for c in answer if c.isalpha() and c not in "AEIOU")
    assert await vote(server.ann, menus, letter) == f"Your vote is {letter}."
    await vote(server.bob, menus, "E")
    assert letter in privately(await server.slash(server.cy, "call", letter=letter))
    await pictured(server, f"Votes: {letter} 2, E 1")

    await pictured(server, f"Called: {letter}")
    assert "has been called already" in privately(
        await server.slash(server.cy, "vote", letter=letter)
    )
    await until(lambda: len(items(server.messages[-1])[0].options) == 20)
    menus = server.messages[-1]
    assert "Not it" in await fill_in(server.bob, menus, "Solve", answer[:-1] + "Q")
    assert (await server.slash(server.cy, "solve")).modal
    assert "That's it" in await fill_in(server.ann, menus, "Solve", answer)
    assert answer not in server.text

    await until(lambda: "ann solved it" in server.text, every=0.05)
    await pictured(server, "Leaders: ann")
    assert [labels(each) for each in server.messages if each.components] == [["Play again"]]
    assert not re.search(r"![a-z]|[Tt]ype ", server.text)


async def test_many_votes_take_few_edits_and_leave_the_menus_alone(server, monkeypatch):
    skip_idle_time(monkeypatch)
    monkeypatch.setattr(channel, "PANEL_SECONDS", 3)
    await server.set_up()
    await server.slash(server.ann, "wheel", rules="crowd")
    menus = await offering(server, "Vote for a vowel")
    before = len(requests(server, "PATCH"))
    for number in range(12):
        await vote(server.member(f"viewer{number}"), menus, "E")
        await asyncio.sleep(0.45)
    await pictured(server, "Votes: E 12")
    edits = [each.path for each in requests(server, "PATCH")[before:]]
    assert 2 <= len(edits) <= 3
    assert all(path.endswith(str(server.boards[-1].id)) for path in edits)


async def test_with_the_intent_a_crowd_can_type(server):
    await server.restart(message_content=True)
    await server.set_up(rules="crowd")
    await server.ann.send(server.channel, "!wheel")
    await offering(server, "Vote for a vowel")
    await server.bob.send(server.channel, "e")
    await pictured(server, "Votes: E 1")
    await server.cy.send(server.channel, answer_to(server.view.board).lower())
    assert server.view.question is Question.LAST_ANSWERS
    assert "bob" not in server.text


async def test_onlookers_play_along_in_private(server):
    await server.begin("satoshis")
    board, answer = await server.current_board(), answer_to(server.view.board)
    dee, eve = server.member("dee"), server.member("eve")
    assert "You're playing this one" in privately(await server.bob.click(board, label="Guess"))
    form = await dee.click(board, label="Guess")
    wrong = privately(await server.slash(eve, "guess", answer=answer[:-1] + "Q"))
    await server.ann.click(board, label="Pass")
    await server.slash(server.cy, "board")
    await until(lambda: server.boards[-1].id != board.id)
    assert board.id in [each.id for each in server.boards], "the open form needs its message"
    assert privately(await dee.submit_modal(form, {"text": answer})) == wrong
    assert "dee" not in server.text and answer not in server.text
    await server.use(server.bob, await server.current_board(), "solve", answer)
    await until(lambda: "In the audience, dee had it." in server.text)


async def test_a_guess_typed_in_the_channel_is_pointed_to_the_button(server):
    await server.restart(message_content=True)
    await server.begin("satoshis")
    await server.member("dee").send(server.channel, "!guess anything at all")
    await until(lambda: "only in private: press Guess" in server.text)


async def test_a_raffle_has_a_button_to_enter_and_none_to_start(server):
    await server.set_up()
    await server.slash(server.manager, "queue", action="raffle")
    board = await offering(server, "Enter the raffle")
    assert labels(board) == ["Enter the raffle"]
    assert "you're entered" in privately(await server.ann.click(board, label="Enter the raffle"))
    await until(lambda: "1 in the raffle" in server.boards[-1].content)


async def test_teams_are_joined_named_and_played_with_buttons(server):
    await server.set_up()
    offers = await server.ann.autocomplete(server.channel, "wheel", "rules", "")
    assert {"crowd", "teams satoshis"} <= {offer["value"] for offer in offers}
    await server.slash(server.ann, "wheel", rules="teams satoshis")
    board = await offering(server, "Red")
    assert labels(board) == ["Red", "Yellow", "Blue", "Name my team", "Start"]
    assert privately(await server.bob.click(board, label="Red")) == "bob is on Red."
    assert "team first" in privately(await server.cy.click(board, label="Name my team"))
    await server.cy.click(board, label="Yellow")
    assert "now Owls" in await fill_in(server.bob, board, "Name my team", "Owls")
    board = await offering(server, "Owls")
    assert "Owls: ann and bob" in board.content
    await server.cy.click(board, label="Start")

    await until(lambda: server.view.control == 0)
    board = await server.current_board()
    assert "It's ann's go." in board.content
    assert "ann's go" in board.attachments[0].description
    assert "ann" in privately(await server.use(server.bob, board, "spin", "7"))
    assert not said(await server.use(server.ann, board, "spin", "7"))
    assert "Owls spins 7" in (await server.current_board()).content
    late = await server.member("dee").click(board, label="Join a team")
    assert privately(late) == "dee is on Yellow."

    await server.slash(server.manager, "stop")
    await server.bob.click(await offering(server, "Play again"), label="Play again")
    await offering(server, "Name my team")


async def test_only_those_who_are_called_are_mentioned_and_a_button_seats_them(server, monkeypatch):
    await server.begin()
    dee, eve = server.member("dee"), server.member("eve", nick="@everyone")
    for number, waiting in enumerate((dee, eve), 1):
        assert f"number {number}" in privately(await server.slash(waiting, "join"))
    monkeypatch.setattr(queue, "FRESH_MS", 0)
    await server.play()
    call = await offering(server, "I'm here")
    monkeypatch.setattr(queue, "FRESH_MS", 600_000)
    assert call.content.startswith(f"{dee.mention} and {eve.mention}: ")
    allowed = [(each.json or {}).get("allowed_mentions") for each in requests(server, "POST")]
    (pinging,) = (each for each in allowed if each and each != {"parse": []})
    assert (pinging["parse"], set(map(int, pinging["users"]))) == ([], {dee.id, eve.id})
    assert "not in the queue" in privately(await server.ann.click(call, label="I'm here"))
    assert privately(await dee.click(call, label="I'm here")) == "dee is here."
    await until(lambda: server.view.game == 2 and "are you there" not in server.text)
    assert server.room.scene.name(0) == "dee"


async def test_a_tournament_is_entered_and_started_with_buttons(server):
    await server.set_up(rules="quick")
    await server.slash(server.manager, "tournament")
    sign_up = await offering(server, "Enter")
    posted = len(server.messages)
    for player in [*server.players, *map(server.member, ("dee", "eve", "fay", "gus"))]:
        assert "is entered" in privately(await player.click(sign_up, label="Enter"))
    assert "withdrawn" in privately(await server.cy.click(sign_up, label="Withdraw"))
    await until(lambda: "6 entered: ann, bob, dee, eve, fay and gus." in server.text)
    assert len(server.messages) == posted
    assert "Only an operator" in privately(await server.ann.click(sign_up, label="Start"))
    await server.manager.click(sign_up, label="Start")
    await until(lambda: "Heat 1 (playing): " in server.text)
    assert server.view.stage is not Stage.SIGN_UP
    await server.restart()
    assert server.text.count("Heat 1 (playing): ") == 1
    heats = re.findall(r"Heat \d.*: (.*)", said(await server.slash(server.cy, "bracket")))
    assert sorted(", ".join(heats).split(", ")) == ["ann", "bob", "dee", "eve", "fay", "gus"]
    await server.slash(server.manager, "tournament", rules="cancel")
    await until(lambda: "6 players, cancelled." in server.text)


async def test_an_old_tournaments_start_button_opens_no_game(server):
    await server.set_up()
    await server.slash(server.manager, "tournament")
    old = await offering(server, "Enter")
    server.env.inject_error("DELETE", f"*/{old.id}", status=404, code=10008, times=None)
    await server.slash(server.manager, "tournament", rules="cancel")
    draw = Control(0, 0, "draw").custom_id
    assert "moved on" in privately(await server.manager.click(old, custom_id=draw))
    assert server.room.scene is None


async def test_typed_joins_are_summed_up(server, monkeypatch):
    await server.restart(message_content=True)
    skip_idle_time(monkeypatch)
    await server.begin("satoshis")
    for number in range(12):
        await server.member(f"fan{number}").send(server.channel, "!join")
    await until(lambda: "fan1, fan2, fan3, fan4, fan5 and 6 more" in server.text, every=0.1)
    assert len([each for each in server.messages if "fan" in each.content]) == 2


def test_the_biggest_bracket_fits_a_message_and_its_names_stay_text():
    entrant = Entrant("p", "*" * 32, 10**7, "through")
    heat = Heat([entrant] * 3, 1, "over")
    named = [Named("p", entrant.name)] * 81
    for state, rounds in (("sign-up", []), ("running", [[heat] * 27]), ("over", [[heat] * 9] * 2)):
        text = bracket.in_one_message(
            Tournament("quick", state, named, rounds, [], [], 1, None), load_catalogue()
        )
        assert words.size(text) <= words.MAX_MESSAGE
        assert r"\*" * 32 in text
        assert ("/bracket shows the rest" in text) == bool(rounds)


async def test_the_head_of_a_full_queue_can_still_be_mentioned(server):
    await server.set_up()
    people = server.env.bot.channels.by_id[server.channel.id].people
    for number in range(2 * queue.MAX_QUEUE):
        people.note(SimpleNamespace(id=number, display_name=f"fan{number}", bot=False))
    assert 0 in people.user_ids().values()


def armed(server):
    return [labels(each) for each in server.messages if each.components]


async def test_a_restart_leaves_a_crowd_its_one_message_of_menus(server):
    await server.set_up(rules="crowd")
    await server.slash(server.ann, "wheel")
    menus = await offering(server, "Vote for a vowel")
    await server.restart()
    await until(lambda: server.room.connected and not server.view.hold)
    assert await vote(server.ann, menus, "E") == "Your vote is E."
    await pictured(server, "Votes: E 1")
    assert [each.id for each in server.messages if each.components] == [menus.id]
    await server.slash(server.manager, "stop")
    await until(lambda: armed(server) == [["Play again"]])


async def test_a_call_and_a_last_board_from_before_a_restart_lose_their_buttons(
    server, monkeypatch
):
    await server.begin()
    await server.slash(dee := server.member("dee"), "join")
    await server.slash(server.manager, "stop")
    server.host.clock.jump(queue.FRESH_MS)
    await server.slash(server.ann, "wheel")
    old = await offering(server, "I'm here")
    await server.restart()
    call = await offering(server, "I'm here")
    assert call.id != old.id
    await dee.click(call, label="I'm here")
    await offering(server, "Join")
    await until(lambda: armed(server) == [["Join", "Start"]])
    assert "are you there" not in server.text


@pytest.mark.parametrize("restarted", [False, True])
async def test_closing_a_channel_takes_a_tournaments_buttons_away(server, monkeypatch, restarted):
    await server.set_up()
    await server.slash(server.manager, "tournament")
    await offering(server, "Enter")
    if restarted:
        await server.restart()
        assert armed(server) == [["Enter", "Withdraw", "Start"]]
    await server.slash(server.manager, "spinword close")
    assert armed(server) == []


async def test_a_new_nickname_reaches_the_queue(server):
    await server.begin()
    await server.slash(dee := server.member("dee"), "join")
    server.env.backend.edit_member(server.guild.id, dee.id, {"nick": "Dora"})
    await server.slash(dee, "here")
    await until(lambda: panels_of(server.room).queue.next[0].name == "Dora")
