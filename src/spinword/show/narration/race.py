"""Who is ahead: lead changes, what a solve would settle in the last round, and the recap."""

from spinword.game import events as e
from spinword.game.rules.schema import Bonus
from spinword.game.state import Seat, Stage
from spinword.show.narration.telling import Telling
from spinword.show.scene import Scene

_CHANGE_THE_STAKES = frozenset((e.Called, e.VowelBought, e.Gambled, e.TurnEnded))


def is_last_round(scene: Scene) -> bool:
    """A round that may yet get the Final Spin is not the last until it does."""
    view = scene.view
    later = set(map(type, scene.rules.segments[view.segment + 1 :]))
    return view.stage is Stage.ROUND and (view.final or later <= {Bonus})


def _best_of_the_rest(scene: Scene, seat: int, *, able_to_win: bool = False) -> tuple[int, str]:
    """The highest total besides this seat's, and who has it: nobody, if there is no rival."""
    rivals = {
        index: rival.banked
        for index, rival in enumerate(scene.view.seats)
        if index != seat and not (able_to_win and rival.away)
    }
    best = max(rivals.values(), default=0)
    return best, scene.listed([i for i, total in rivals.items() if total == best])


def lead_change(t: Telling, event: e.Solved) -> None:
    scene, total = t.scene, t.scene.view.seats[event.seat].banked
    best, rival = _best_of_the_rest(scene, event.seat)
    if not best or not event.banked or t.has(e.Won) or t.has(e.Tied):
        return
    if total == best:
        t.say("lead.level", name=scene.called(event.seat), rival=rival)
    elif total - event.banked <= best < total:
        t.say("lead.taken", name=scene.called(event.seat), margin=scene.money(total - best))


def leader(t: Telling) -> None:
    scene, seats = t.scene, t.scene.view.seats
    first = max(range(len(seats)), key=lambda index: seats[index].banked)
    best, rival = _best_of_the_rest(scene, first)
    if rival and seats[first].banked > best and not seats[first].away:
        t.say("lead.held", name=scene.called(first), margin=scene.money(seats[first].banked - best))


def stakes(t: Telling) -> None:
    """Solving the last round ends the game, and only the solver's total moves."""
    scene, view = t.scene, t.scene.view
    if view.control is None or "solve" not in view.legal[view.control]:
        return
    if _CHANGE_THE_STAKES.isdisjoint(map(type, t.events)) or not is_last_round(scene):
        return
    seat = view.seats[view.control]
    best, rival = _best_of_the_rest(scene, view.control, able_to_win=True)
    margin = seat.banked + seat.holding - best
    if not rival or (seat.computer and margin < 0):  # a computer needs no warning
        return
    if view.speed_up and _heard_before(t, seat, best):
        return
    key = "lead.would_win" if margin > 0 else "lead.would_trail" if margin else "lead.would_tie"
    t.say(key, name=scene.called(view.control), rival=rival, margin=scene.money(abs(margin)))


def _heard_before(t: Telling, seat: Seat, best: int) -> bool:
    """After their first money, a free vowel is no news, nor is the leader's going further ahead."""
    earned = sum(event.earned for event in t.events if type(event) is e.Called)
    first_time = seat.round_money == earned or t.has(e.SpeedUpBegun)
    return not first_time and (not earned or seat.banked > best)


def recap(t: Telling) -> None:
    """The most remarkable things first."""
    scene, memory, winner = t.scene, t.memory, t.scene.view.winner
    assert winner is not None
    told, name = [], scene.called(winner)
    behind = memory.behind.get(winner, 0)
    total = scene.view.seats[winner].banked
    if behind and 5 * behind >= total >= _best_of_the_rest(scene, winner)[0]:
        told.append(scene.say("recap.comeback", name=name, money=scene.money(behind)))
    elif len(memory.leaders) > 3:
        told.append(scene.say("recap.lead_changes", times=len(memory.leaders) - 1))
    elif memory.leaders == [winner] and len(scene.view.seats) > 1:
        told.append(scene.say("recap.never_trailed", name=name))
    feats = {"recap.best_solve": memory.best_solve}
    if 3 * memory.worst_loss.money >= memory.best_solve.money:
        feats["recap.worst_loss"] = memory.worst_loss
    for key, feat in sorted(feats.items(), key=lambda each: -each[1].money):
        if feat.seat >= 0:
            name, money = scene.called(feat.seat), scene.money(feat.money)
            told.append(scene.say(key, name=name, money=money, round=feat.round))
    if len(told) > 1:
        told = [scene.say("recap.both", first=told[0], second=told[1])]
    if told:
        t.say("recap.line", moments=told[0])
