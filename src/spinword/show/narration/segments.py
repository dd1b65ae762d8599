"""How the host tells the shape of the show: sign-up, each segment's start and end, the prizes."""

from spinword.game import events as e
from spinword.game.rules.schema import SAVED_SHOW, Round, TossUp
from spinword.game.state import COLOURS, FULL_SCALE, Question, Stage
from spinword.game.teams import is_team
from spinword.game.view import BoardShown, RaffleDrawn
from spinword.game.wedges import WEDGES
from spinword.show import answers
from spinword.show.narration import race
from spinword.show.narration.telling import Telling, on
from spinword.show.scores import scores, standings


def _announced(t: Telling, event: e.Announced) -> None:
    rules = event.rules
    if rules.name == SAVED_SHOW and rules.for_points:
        t.say("hosting.welcome")
    else:
        summary = t.words.text(rules.summary)
        t.say("game.announced", number=event.number, rules=rules.name, summary=summary)
    if not rules.for_points:
        if ppm := event.terms.prize_ppm:
            percent = f"{ppm * 100 / FULL_SCALE:g}".replace(".", t.words.decimal_point)
            t.say("game.for_prizes", scale=t.words.say("money.share", percent=percent))
        else:
            t.say("game.practice")
        t.say("game.commitment", commitment=event.commitment)
    t.new_line()


def _joined(t: Telling, event: e.Joined) -> None:
    if is_team(event.player):
        return  # its people were welcomed as they joined it
    key = "game.computer_joined" if event.computer else "game.joined"
    level = event.computer and t.words.say(f"level.{event.computer}")
    colour = t.words.say(f"podium.{COLOURS[event.seat]}")
    t.say(key, name=t.scene.names[event.player], colour=colour, level=level)
    t.asks = True


def _raffle_drawn(t: Telling, event: RaffleDrawn) -> None:
    t.say("queue.raffle_drawn", entrants=t.words.count("entrants", event.entrants))


def _withdrew(t: Telling, event: e.Withdrew) -> None:
    t.say("game.withdrew", name=t.scene.names[event.player])
    t.asks = True


def _began(t: Telling, event: e.Began) -> None:
    t.say("game.began", names=t.scene.listed(range(len(t.scene.view.seats))))
    _note_computers(t)


def _note_computers(t: Telling) -> None:
    if t.scene.prize_ppm and any(seat.computer for seat in t.scene.view.seats):
        t.say("game.now_practice")


def _went_away(t: Telling, event: e.WentAway) -> None:
    t.say(f"game.away_{event.cause}", name=t.scene.called(event.seat))


def _removed(t: Telling, event: e.Removed) -> None:
    key = "ruling.ban" if event.cause == "banned" else "ruling.revoke"
    t.say(key, name=t.scene.names[event.player])
    t.asks |= t.scene.view.stage is Stage.SIGN_UP


def _substituted(t: Telling, event: e.Substituted) -> None:
    t.say("ruling.sub", new=t.scene.names[event.player], old=t.scene.names[event.replaced])
    if event.computer:
        _note_computers(t)


def _clock_restarted(t: Telling, event: e.ClockRestarted) -> None:
    if not t.has(e.Substituted) and t.scene.view.stage is not Stage.SIGN_UP:
        t.say("game.resumed")
        t.sentences.append(standings(t.scene))
    t.board = t.misses = True


def _staged(t: Telling, event: e.Staged) -> None:
    if event.stage is not Stage.BONUS and event.stage is not Stage.TIEBREAK:
        t.say(f"next.{event.stage.replace('-', '_')}", round=event.round)
    elif t.scene.view.question is Question.ENVELOPE and (bonus := t.scene.rules.bonus):
        low, high = (t.scene.prize(end(bonus.envelopes)) for end in (min, max))
        t.say("bonus.envelopes", low=low, high=high)


def _board_shown(t: Telling, event: BoardShown) -> None:
    scene, view = t.scene, t.scene.view
    segment = scene.rules.segments[view.segment]
    t.board = True
    if view.stage is Stage.TIEBREAK:
        t.say("toss_up.tiebreak")
    elif isinstance(segment, TossUp):
        t.say("toss_up.begins", money=scene.money(segment.prize))
    elif isinstance(segment, Round):
        key = "round.speed_up" if view.speed_up else "round.begins"
        t.say(key, round=view.round, top=scene.money(segment.top * segment.multiplier))
        if view.round == 1 and not view.speed_up:
            t.say("round.first")
            if scene.rules.award:
                t.say("rules.award", money=scene.money(scene.rules.award))
        if segment.multiplier > 1:
            key = "round.doubled" if segment.multiplier == 2 else "round.multiplied"
            t.say(key, times=segment.multiplier)
        for name, wedge in WEDGES.items():
            if wedge.heralded and name in view.wheel and not view.speed_up:
                t.say(f"round.{name.replace('-', '_')}")
        if race.is_last_round(scene) and not view.final:
            t.say("round.last")
            race.leader(t)
    elif segment.envelopes:
        t.say("bonus.begins_for_envelope", name=scene.called(view.winner))
    else:
        prize = scene.prize(segment.prize)
        t.say("bonus.begins", name=scene.called(view.winner), prize=prize)


def _clue_shown(t: Telling, event: e.ClueShown) -> None:
    t.say("board.clue", clue=event.clue)
    t.board = True


def _final_spin_called(t: Telling, event: e.FinalSpinCalled) -> None:
    t.say(f"speed_up.final_by_{event.cause}")
    if event.cause != "roll":
        t.say("speed_up.money_stays")
    race.leader(t)


def _speed_up_begun(t: Telling, event: e.SpeedUpBegun) -> None:
    extra = t.scene.rules.speed_up.extra
    key = "speed_up.rate_with_extra" if extra else "speed_up.rate"
    t.say(key, rate=t.scene.money(event.rate), extra=t.scene.money(extra))
    t.board = True


def _solved(t: Telling, event: e.Solved) -> None:
    scene, name = t.scene, t.scene.called(event.seat)
    if event.how == "accepted":
        t.say("ruling.accept", name=name)
    if t.has(e.Finished) and not t.has(e.Won):
        key = "bonus.solved"
    elif event.how in WEDGES:
        key = f"solved.{event.how.replace('-', '_')}"
    else:
        key = "solved.money" if event.banked else "solved.nothing"
    t.say(key, name=name, answer=scene.view.board, money=scene.money(event.banked))
    race.lead_change(t, event)


def _segment_ended(t: Telling, event: e.SegmentEnded) -> None:
    in_bonus = t.has(e.Finished) and not t.has(e.Won)
    if event.ending != "solved":
        t.say("bonus.unsolved" if in_bonus else f"ended.{event.ending}", answer=event.answer)
    if not in_bonus and event.ending in ("solved", "void"):
        t.new_line()
        t.sentences.append(standings(t.scene))


def _tied(t: Telling, event: e.Tied) -> None:
    t.say("winner.tied", names=t.scene.listed(event.seats))


def _won(t: Telling, event: e.Won) -> None:
    total = t.scene.money(t.scene.view.seats[event.seat].banked)
    t.say(f"winner.by_{event.how}", name=t.scene.called(event.seat), money=total)


def _envelope_picked(t: Telling, event: e.EnvelopePicked) -> None:
    assert t.scene.rules.bonus
    key = "bonus.host_picked" if event.by_host else "bonus.picked"
    label = t.scene.rules.bonus.labels[event.index]
    t.say(key, name=t.scene.called(t.scene.view.winner), label=label)


def _bonus_letters_shown(t: Telling, event: e.BonusLettersShown) -> None:
    t.board = True
    if event.letters:
        key = "bonus.given" if event.given else "bonus.hits" if event.tiles else "bonus.no_hits"
        tiles = t.words.count("tiles", len(event.tiles))
        t.say(key, letters=" ".join(event.letters), tiles=tiles)


def _envelope_opened(t: Telling, event: e.EnvelopeOpened) -> None:
    key = "bonus.envelope_won" if t.has(e.Solved) else "bonus.envelope_lost"
    t.say(key, prize=t.scene.prize(event.amount))


def _finished(t: Telling, event: e.Finished) -> None:
    scene, rules, seats = t.scene, t.scene.rules, t.scene.view.seats
    humans = [index for index, seat in enumerate(seats) if not seat.computer]
    humans.sort(key=lambda index: -event.prizes[index])

    def each(ppm: int) -> str:
        amounts = [(scene.called(i), event.prizes[i] * ppm // FULL_SCALE) for i in humans]
        return ", ".join(f"{name} {scene.prize(sats)}" for name, sats in amounts)

    race.recap(t)
    t.new_line()
    if rules.for_points:
        t.say("for_points.over", scores=scores(scene))
        t.say("for_points.again")
        return
    t.say("game.over" if humans else "game.over_without_prizes", prizes=each(FULL_SCALE))
    if humans and rules.prizes.unit != "sats":
        t.sentences += answers.exchange_rate(rules, scene.catalogue)
    if not scene.view.owed:
        t.say("game.nothing_owed")
    else:
        key = "game.owed" if scene.prize_ppm == FULL_SCALE else "game.owed_scaled"
        t.say(key, prizes=each(scene.prize_ppm))


TELLERS = (
    on(e.Announced, _announced),
    on(e.Joined, _joined),
    on(RaffleDrawn, _raffle_drawn),
    on(e.Withdrew, _withdrew),
    on(e.Began, _began),
    on(e.WentAway, _went_away),
    on(e.Removed, _removed),
    on(e.CameBack, lambda t, event: t.say("game.back", name=t.scene.called(event.seat))),
    on(e.Substituted, _substituted),
    on(e.ClockRestarted, _clock_restarted),
    on(e.Staged, _staged),
    on(BoardShown, _board_shown),
    on(e.ClueShown, _clue_shown),
    on(e.FinalSpinCalled, _final_spin_called),
    on(e.SpeedUpBegun, _speed_up_begun),
    on(e.Solved, _solved),
    on(e.SegmentEnded, _segment_ended),
    on(e.Tied, _tied),
    on(e.Won, _won),
    on(e.EnvelopePicked, _envelope_picked),
    on(e.BonusLettersShown, _bonus_letters_shown),
    on(e.EnvelopeOpened, _envelope_opened),
    on(e.Finished, _finished),
    on(e.Abandoned, lambda t, event: t.say(f"abandoned.{event.cause.replace('-', '_')}")),
)
