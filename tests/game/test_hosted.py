"""A game that a person runs: their acts, undoing them, and the record of it all."""

import json

import pytest
from msgspec.structs import replace

from spinword import audit, fairness
from spinword.audit import bookmarks
from spinword.audit.walk import Walk
from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.evolve import replay
from spinword.game.hosted.history import UNDO_DEPTH, dealt_before, standing
from spinword.game.puzzle import Puzzle
from spinword.game.refusal import Refusal
from spinword.game.state import Clock, Drawn, Question, Stage, Terms
from spinword.host.hosting.acts import stop_in_secret
from spinword.rule_files import load_rules
from tests.support import random_play
from tests.support.random_hosting import HostedGame, random_game, rule_sets

PARTY = load_rules("party")
DEAL = m.Deal(Puzzle("Thing", "MAGIC WAND", "It is waved"))


def in_round(rules=PARTY):
    hosted = HostedGame(rules)
    hosted.play(DEAL, m.ForTeam(m.Buzz(1)), m.Judge(right=True), DEAL)
    return hosted


def at_the_end():
    hosted = in_round()
    hosted.play(*[m.Judge(right=True), DEAL] * 3, m.ForTeam(m.CallBonusLetters(1, "BCDA")))
    hosted.play(m.Judge(right=True))
    return hosted


def as_seen(game):
    return replace(game, hosting=None, drawn=Drawn(), cue=0, clock=Clock())


def refused(hosted, move):
    with pytest.raises(Refusal) as raised:
        hosted.play(move)
    return raised.value.case or raised.value.reason


@pytest.mark.parametrize("which", range(len(rule_sets())))
def test_random_games_verify_and_are_what_their_standing_steps_make(which):
    kinds = set()
    for seed in range(5):
        hosted = random_game(rule_sets()[which], seed)
        game, events = hosted.game, [event for each in hosted.entries for event in each.events]
        account = audit.verify(hosted.record)
        assert (account.winner, account.banked) == (game.winner, [s.banked for s in game.seats])
        assert account.draws["wheel"] == game.drawn.spins == sum(type(x) is e.Spun for x in events)
        assert replay(events) == game
        assert as_seen(replay(standing(events))) == as_seen(game)
        assert not any(getattr(event, "deadline", None) for event in events)
        kinds.update(map(type, events))
    assert kinds >= {e.Undone, e.Judged, e.LetterTurned, e.ScoreSet, e.PhonesSet}


def test_the_last_answer_can_be_undone_since_only_next_ends_the_game():
    hosted = at_the_end()
    assert (hosted.game.question, hosted.game.seats[1].banked) == (Question.END, 7000)
    hosted.play(m.Undo())
    assert (hosted.game.question, hosted.game.seats[1].banked) == (Question.BONUS_ANSWER, 2000)
    assert "_" in hosted.game.board.pattern
    hosted.play(m.GiveUp(), m.Next())
    assert hosted.game.stage is Stage.OVER
    assert audit.verify(hosted.record).banked == [1000, 2000, 1000]


def test_every_step_is_undone_in_turn_up_to_the_limit():
    hosted, before = in_round(), []
    for score in range(UNDO_DEPTH + 5):
        before.append(as_seen(hosted.game))
        hosted.play(m.SetScore(0, score))
    for _ in range(UNDO_DEPTH):
        hosted.play(m.Undo())
        assert as_seen(hosted.game) == before.pop()
    assert refused(hosted, m.Undo()) == "nothing_to_undo"


TOSS_UP, ROUND = PARTY.segments[:2]
TIED = replace(PARTY, segments=(TOSS_UP,), turns=replace(PARTY.turns, tiebreaks=100))


@pytest.mark.parametrize(
    ("rules", "opening", "again"),
    [
        (replace(PARTY, segments=(ROUND,) * 100), [], [DEAL, m.GiveUp()]),
        (TIED, [], [DEAL, m.GiveUp()]),
        (PARTY, [], [m.SetScore(0, 5)] * 4),
        (PARTY, [DEAL], [m.TurnLetter("Z")] * 3),
        (PARTY, [DEAL, m.GiveUp(), DEAL], [m.GiveTurn(1), m.GiveTurn(0)]),
        (PARTY, [DEAL, m.GiveUp(), DEAL], [m.SetScore(0, 5)] * 4),
    ],
)
def test_an_undoing_sends_the_verifier_back_only_a_few_events(monkeypatch, rules, opening, again):
    hosted, taken = HostedGame(rules), []
    hosted.play(*opening, *again * 95)
    for _ in range(40):
        hosted.play(m.SetScore(0, 0) if opening else DEAL)
        if opening:
            hosted.play(m.GiveUp(), m.Undo())
        hosted.play(m.Undo())
    hosted.play(m.Stop())
    take = Walk.take
    monkeypatch.setattr(Walk, "take", lambda *a, **k: taken.append(a) or take(*a, **k))
    monkeypatch.setattr(bookmarks, "EVENTS_APART", 5)
    assert audit.verify(hosted.record).banked == [seat.banked for seat in hosted.game.seats]
    assert len(taken) < len(json.loads(hosted.record)["events"]) + 40 * 40


@pytest.mark.parametrize("which", range(len(rule_sets())))
def test_bookmarks_change_nothing_in_the_verifiers_account(monkeypatch, which):
    record, accounts = random_game(rule_sets()[which], 7).record, []
    for apart in (1, 10**9):
        monkeypatch.setattr(bookmarks, "EVENTS_APART", apart)
        accounts.append(audit.verify(record))
    assert accounts[0] == accounts[1]


def test_starting_again_is_refused_where_it_would_show_the_answer():
    hosted = in_round()
    hosted.play(*(m.SetScore(0, score + 1) for score in range(UNDO_DEPTH)))
    with pytest.raises(Refusal) as raised:
        hosted.play(*stop_in_secret(hosted.game))
    assert raised.value.case == "nothing_to_undo"


def test_an_undone_spin_is_drawn_afresh_and_an_undone_deal_is_kept():
    hosted, landings = in_round(), set()
    for _ in range(6):
        landings.add(hosted.play(m.ForTeam(m.Spin(1, 1)))[1].index)
        hosted.play(m.Undo())
    assert len(landings) > 1
    assert hosted.game.drawn.spins == 6
    hosted.play(m.Undo())
    assert (hosted.game.question, dealt_before(hosted.game)) == (Question.DEAL, DEAL.puzzle)


def test_phones_make_only_the_moves_that_the_host_allows_and_undoing_leaves_that_alone():
    hosted = HostedGame(PARTY)
    hosted.play(DEAL)
    assert refused(hosted, m.Buzz(2)) == "call_it_out"
    hosted.play(m.SetPhones("buzzers"))
    assert refused(hosted, m.Buzz(2, "magic wand")) == "call_it_out"
    hosted.play(m.Buzz(2))
    assert refused(hosted, m.Solve(2, "magic wand")) == "call_it_out"
    hosted.play(m.SetPhones("on"), m.Undo(), m.Buzz(0, "magic wand"))
    assert hosted.game.seats[0].banked == 1000


def test_nobody_is_away_and_no_clock_runs_out():
    hosted = in_round()
    for move in (m.Leave(1), m.Connect(1, connected=False), m.Recover((0, 1, 2))):
        assert hosted.play(move) == []
    for move in (m.Expire(), m.Pause(), m.Skip(), m.Substitute(0, "ann")):
        assert refused(hosted, move) == "not_now"


def test_no_answer_is_judged_before_the_bonus_letters():
    hosted = in_round()
    hosted.play(*[m.Judge(right=True), DEAL] * 3)
    assert refused(hosted, m.Judge(right=True)) == "choice_first"


def test_a_score_cannot_contradict_the_winner():
    hosted = at_the_end()
    hosted.play(m.SetScore(0, 7000))
    assert refused(hosted, m.SetScore(0, 7001)) == "decided"
    assert refused(hosted, m.SetScore(0, 5, 5)) == refused(hosted, m.SetScore(0, -5)) == "bad_score"


def test_a_game_for_prizes_is_never_hosted_and_no_other_game_takes_a_hosts_acts():
    with pytest.raises(Refusal):
        HostedGame(load_rules("dollars"), terms=Terms(prize_ppm=1))
    table, _ = random_play.new_table(PARTY, random_play.Random(0))
    table.play(DEAL, 1)
    for act in (m.Undo(), m.Next(), m.GiveUp(), m.SetScore(0, 5), m.ForTeam(m.Buzz(0))):
        with pytest.raises(Refusal):
            table.play(act, 2)


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


FORGERIES = {
    "cannot be hosted": lambda events: events[0]["terms"].update(prize_ppm=1),
    'says "step", but the rules give': lambda events: events.remove(first(events, "hosted")),
    "but the seed gives": lambda events: first(events, "spun").update(index=99),
    "the host's own step": lambda events: first(events, "step").update(by_host=False),
    "no score can be": lambda events: first(events, "score-set").update(banked=-1),
    "with tiles": lambda events: first(events, "letter-turned").update(tiles=[]),
    '"judged" with seat': lambda events: first(events, "judged").update(seat=0),
    "seat 7": lambda events: first(events, "turn-given").update(seat=7),
    "with banked": lambda events: first(events, "solved").update(banked=9),
    "no such event": lambda events: first(events, "asked").update(deadline=9),
    "no step to take back": lambda events: events.insert(
        events.index(first(events, "step")), dict(first(events, "undone"))
    ),
}


@pytest.mark.parametrize("why", FORGERIES)
def test_a_forgery_fails_even_in_a_step_that_was_undone(why):
    hosted = in_round()
    hosted.play(m.TurnLetter("A"), m.SetScore(2, 50), m.GiveTurn(0), m.ForTeam(m.Spin(0, 3)))
    hosted.play(*[m.Undo()] * 4, m.Stop())
    assert audit.verify(hosted.record).abandoned == "stopped"
    record = json.loads(hosted.record)
    FORGERIES[why](events := record["events"])
    for n, event in enumerate(events, 1):
        event["n"] = n
    record["events_hash"] = fairness.hash_of(events)
    with pytest.raises(audit.Mismatch, match=why):
        audit.verify(json.dumps(record).encode())
