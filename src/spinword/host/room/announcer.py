"""What a room tells its front ends. Everything in it is public."""

import logging
from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from spinword.game import events as e
from spinword.game.view import public_events, view_of
from spinword.host.api import metrics
from spinword.host.api.panels import Panel
from spinword.host.api.room import Listener, Update
from spinword.host.people import is_computer
from spinword.host.room.table import Table
from spinword.show.catalogue import Catalogue
from spinword.show.narration.narrator import narrate
from spinword.show.scene import Line, Proof, Scene, keyed
from spinword.store.journal import JournalEntry

log = logging.getLogger(__name__)

P = TypeVar("P", bound=Panel)

_MILESTONES = frozenset((e.Announced, e.SegmentEnded, e.Finished, e.Abandoned))


def is_milestone(events: Sequence[e.Event]) -> bool:
    return not _MILESTONES.isdisjoint(map(type, events))


def scene_of(table: Table, names: Mapping[str, str], catalogue: Catalogue) -> Scene:
    game = table.game
    proof = Proof(table.seed.hex(), table.events_hash) if table.events_hash and game.ended else None
    ppm = game.terms.prize_ppm
    if catalogue.translation and game.had_computer:
        translated = {p: catalogue.text(name) for p, name in names.items() if is_computer(p)}
        names = ChainMap(translated, cast("dict[str, str]", names))  # which follows an erasure
    return Scene(view_of(game), game.rules, names, catalogue, ppm, game.commitment, proof)


def tell(
    table: Table, entry: JournalEntry, names: Mapping[str, str], catalogue: Catalogue, *, chat: bool
) -> Update:
    """The entry has just been applied to the table. A screen draws its own board and proof."""
    scene = scene_of(table, names, catalogue)
    events = public_events(entry.events, scene.rules.letters, "" if chat else scene.view.board)
    lines = narrate(events, scene, table.memory, entry.at, boards=chat)
    if chat and scene.proof and not scene.rules.for_points:
        proof = {"number": entry.game, "seed": scene.proof.seed, "hash": scene.proof.events_hash}
        lines.append(Line(scene.say("game.proof", **proof), key="game.proof"))
    if chat and is_milestone(entry.events):
        for last in [place for place, line in enumerate(lines) if line.story][-1:]:
            lines[last] = replace(lines[last], milestone=(entry.game, entry.sequence))
    return Update(lines, scene, events, entry.sequence, entry.at)


class Announcer:
    def __init__(self, key: str, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._key = key
        self.panels: dict[type[Panel], Panel] = {}
        self._listeners: list[Listener] = []  # replaced, as one may leave while being told

    @property
    def heard(self) -> bool:
        return bool(self._listeners)

    def subscribe(self, listener: Listener) -> None:
        self._listeners = [*self._listeners, listener]

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners = [other for other in self._listeners if other != listener]

    def line(self, key: str, **fields: object) -> Line:
        return keyed(self.catalogue, key, **fields)

    def notice(self, key: str, **fields: object) -> None:
        self.send(Update([self.line(key, **fields)]))

    def tell(self, lines: Sequence[Line]) -> None:
        if lines:
            self.send(Update(list(lines)))

    def panel(self, kind: type[P]) -> P | None:
        return shown if isinstance(shown := self.panels.get(kind), kind) else None

    def show(self, panel: Panel, lines: Sequence[Line] = ()) -> None:
        if self.panels.get(type(panel)) != panel:
            self.panels[type(panel)] = panel
            self.send(Update([], panel=panel))
        self.tell(lines)

    def clear(self, *kinds: type[Panel]) -> None:
        for kind in kinds:
            self.panels.pop(kind, None)

    def send(self, update: Update) -> None:
        for listener in self._listeners:
            try:
                listener(update)
            except Exception:
                metrics.ERRORS.inc()
                log.exception("A front end of %s failed to take an update", self._key)
