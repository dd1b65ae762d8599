"""What was checked, for people and for programs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from spinword.audit.record import Record
from spinword.audit.rounds import WEDGE_DRAWS
from spinword.audit.shipped_rules import was_shipped
from spinword.audit.walk import Walk
from spinword.game import events as e
from spinword.game.state import COLOURS, FULL_SCALE

_DRAWS = {
    "wheel": "spin",
    "tile": "tile",
    "final-spin": "Final Spin roll",
    **WEDGE_DRAWS,
    "lot": "lot",
    "envelope": "envelope",
    "vote": "vote",
    "raffle": "raffle seat",
}
_ABANDONED = {
    "sign-up": "too few players signed up",
    "away": "every player was away",
    "disconnected": "no player was connected",
    "stopped": "{who} stopped it",
}


class Ruling(Struct, frozen=True):
    event: int
    ruling: str


class Account(Struct, frozen=True):
    game: int
    commitment: str
    events_hash: str
    rules: str
    shipped_rules: bool
    events: int
    draws: dict[str, int]
    letters: int
    answers: int
    rulings: list[Ruling]
    abandoned: str | None
    winner: int | None
    banked: list[int]
    prizes: list[int]  # satoshis, before the room's scale
    owed: list[int]
    not_recomputed: list[str]
    language: str
    for_points: bool
    hosted: bool


def account_of(record: Record, first: e.Announced, walk: Walk) -> Account:
    events = [stamped.event for stamped in walk.events]
    kinds, rules, last = Counter(map(type, events)), first.rules, events[-1]
    prizes = list(last.prizes) if isinstance(last, e.Finished) else [0] * len(walk.seats)
    computer = any(getattr(event, "computer", "") for event in events)
    scale = 0 if computer else first.terms.prize_ppm
    return Account(
        record.game,
        record.commitment,
        record.events_hash,
        rules.name,
        was_shipped(rules),
        len(events),
        {label: walk.draws[label] for label in _DRAWS},
        kinds[e.Called] + kinds[e.VowelBought] + kinds[e.Voted],
        kinds[e.Solved] + kinds[e.AnsweredWrong],
        [Ruling(*ruling) for ruling in walk.trail.rulings],
        last.cause if isinstance(last, e.Abandoned) else None,
        walk.winner if isinstance(last, e.Finished) else None,
        [seat.banked for seat in walk.seats],
        prizes,
        [prize * scale // FULL_SCALE for prize in prizes],
        list(_taken_on_trust(events, first)),
        rules.letters.language,
        rules.for_points,
        kinds[e.Step] > 0,
    )


def _taken_on_trust(events: list[e.Event], first: e.Announced) -> Iterator[str]:
    if first.rules.crowd:
        yield "the votes' counts, that a right answer was given, and the players' points"
        return
    if any(isinstance(event, e.Joined) and event.player.startswith("team-") for event in events):
        yield "who was on each team, and which of them moved"
    if any(isinstance(event, e.Judged) for event in events):
        yield "the spoken answers, which the host judged"
    if any(isinstance(event, e.Raffled) for event in events):
        yield "that everyone in the queue was entered in the raffle"
    yield "the guesses and points of anyone who played along"


def told(account: Account) -> Iterator[tuple[str, str]]:
    """A heading and a sentence for each line."""
    language = "" if account.language == "en" else f" in {account.language}"
    shipped = "as shipped" if account.shipped_rules else "NOT as shipped: read them in event 1"
    yield "Rules", f"{account.rules}{language}, {shipped}."
    yield "Seed", "matches the commitment."
    draws = [(account.draws[label], name) for label, name in _DRAWS.items()]
    yield "Draws", f"derived again from the seed: {_counted(draws)}."
    moves = [(account.events, "event"), (account.letters, "letter"), (account.answers, "answer")]
    yield "Play", f"every turn and amount follows the rules: {_counted(moves)}."
    who = "the host" if account.hosted else "an operator"
    for place, ruling in enumerate(account.rulings):
        yield "" if place else "Rulings", f"at event {ruling.event}, {who} {ruling.ruling}."
    if not account.rulings:
        yield "Rulings", f"none by {who}."
    yield "Not checked", f"{'; '.join(account.not_recomputed)}."
    if account.abandoned:
        why = _ABANDONED[account.abandoned].format(who=who)
        yield "Result", f"abandoned, since {why}. It pays nothing."
        return
    for seat, (banked, prize) in enumerate(zip(account.banked, account.prizes, strict=True)):
        did = "won with" if seat == account.winner else "banked"
        paid = "" if account.for_points else f"; prize {prize:,} sats"
        yield "" if seat else "Result", f"{COLOURS[seat]} {did} {banked:,}{paid}."
    if account.for_points:
        return
    owed = [f"{COLOURS[seat]} {sats:,} sats" for seat, sats in enumerate(account.owed) if sats]
    yield "Owed", f"{', '.join(owed) or 'nothing'}, on the room's terms."


def _counted(counts: Iterable[tuple[int, str]]) -> str:
    return ", ".join(f"{n:,} {name}{'s' * (n != 1)}" for n, name in counts if n) or "none was made"


def gaps(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of missing numbers."""
    return [(low + 1, high - 1) for low, high in pairwise(sorted(set(numbers))) if high > low + 1]


def oddities(accounts: Sequence[Account]) -> Iterator[str]:
    """What no single record shows: two games under one number, or one seed for two games."""
    by_number: dict[int, Account] = {}
    by_seed: dict[str, Account] = {}
    for account in accounts:
        if by_number.setdefault(account.game, account).events_hash != account.events_hash:
            yield f"Two different records both say that they are game {account.game}."
        if (other := by_seed.setdefault(account.commitment, account).game) != account.game:
            yield f"Games {other} and {account.game} have the same seed, which none may share."
