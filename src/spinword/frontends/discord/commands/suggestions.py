"""What Discord offers while someone fills in an option."""

from collections.abc import Callable, Iterable

from discord import app_commands

from spinword.frontends.discord.board.controls import MAX_OPTIONS
from spinword.frontends.discord.gatherings.panels import panels_of
from spinword.game.state import COLOURS
from spinword.host.api.room import Room

Suggestions = list[app_commands.Choice[str]]


def matching(names: Iterable[str], begun: str, before: str = "") -> Suggestions:
    found = [before + name for name in names if begun.strip().lower() in name.lower()]
    fitting = [each for each in found if len(each) <= 100]  # Discord's limit for a choice
    return [app_commands.Choice(name=each, value=each) for each in fitting[:MAX_OPTIONS]]


def _own(room: Room, *keywords: str) -> list[str]:
    return list(map(room.catalogue.keyword, keywords))


def _with_seats(room: Room) -> list[str]:
    return [name for name, rules in room.rule_sets.items() if rules.seats > 1]


def _games(room: Room) -> list[str]:
    teams = room.catalogue.keyword("teams")
    return [*room.rule_sets, *(f"{teams} {name}" for name in _with_seats(room))]


def _teams(room: Room) -> Iterable[str]:
    return _own(room, *COLOURS[: len(panel.teams)]) if (panel := panels_of(room).teams) else ()


def _uncalled(room: Room) -> list[str]:
    scene = room.scene
    return [c for c in scene.rules.letters.letters if c not in scene.view.called] if scene else []


def _tables(room: Room) -> list[str]:
    periods = _own(room, "tonight", "week", "month", "season", "all")
    return [*periods, *room.rule_sets, *_own(room, "teams", "audience")]


# By command and option.
OFFERS: dict[tuple[str, str], Callable[[Room], Iterable[str]]] = {
    ("wheel", "rules"): _games,
    ("rules", "rules"): lambda room: room.rule_sets,
    ("tournament", "rules"): lambda room: [*_with_seats(room), *_own(room, "cancel")],
    ("team", "which"): _teams,
    ("queue", "action"): lambda room: _own(room, "open", "close", "clear", "raffle"),
    ("vote", "letter"): _uncalled,
    ("top", "filter"): _tables,
}
