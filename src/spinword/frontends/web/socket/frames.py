"""What goes over the socket, as docs/protocol.md describes it. All of it is public."""

import re
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from spinword.game.events import EnvelopeOpened, Event, Undone
from spinword.game.puzzle import lay_out
from spinword.game.rules.schema import RuleSet
from spinword.game.view import BoardShown, View
from spinword.game.wedges import LOOKS
from spinword.game.wedges.look import Look
from spinword.host.api.hosting import Act
from spinword.host.api.panels import Panel
from spinword.host.api.room import Update
from spinword.show.prompts import grace, prompt
from spinword.show.scene import Scene

_NEW_BOARD = frozenset((BoardShown, Undone))
_NO_CAPTION = "game.proof"  # a chat's line of hashes: the proof has a frame of its own


class Request(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    do: str
    argument: str = msgspec.field(default="", name="with")
    game: int | None = None
    cue: int | None = None
    id: Annotated[int, Meta(ge=0, le=2**53)] | None = None


class Frame(Struct, frozen=True, tag_field="type", gc=False):
    pass


class Hello(Frame, frozen=True, tag="hello"):
    now: int
    code: str
    playable: bool
    prizes: bool
    operators_start: bool
    erasable: bool = False  # the cookie has a name, even if this room cannot be played
    audience: bool = False  # `guess` and `vote` are taken, even if no seat can be
    no_computers: str = ""  # why none can play in this room's language


class You(Frame, frozen=True, tag="you"):
    player: str
    name: str
    owner: bool
    verified: bool
    queued: int
    wallet: str = ""
    owed: int = 0  # satoshis
    points: int = 0  # in the crowd or the audience


class Game(Frame, frozen=True, tag="game"):
    number: int
    rules: RuleSet
    envelopes: tuple[str, ...]
    commitment: str
    wedges: tuple[Look, ...] = LOOKS


class Names(Frame, frozen=True, tag="names"):
    names: list[str]


class Layout(Frame, frozen=True, tag="layout"):
    rows: tuple[str, ...]


class Proof(Frame, frozen=True, tag="proof"):
    game: int
    seed: str
    events_hash: str


class Envelopes(Frame, frozen=True, tag="envelopes"):
    amounts: tuple[int, ...]


class Moved(Frame, frozen=True, tag="update"):
    at: int
    sequence: int  # 0 for the state of play, which replaces all that was said before
    view: View
    events: list[Event]
    story: str
    ask: str


class Notice(Frame, frozen=True, tag="notice"):
    text: str


class Reply(Frame, frozen=True, tag="reply"):
    id: int | None
    refusal: str | None
    text: str
    now: int


_encode = msgspec.json.Encoder().encode
read_act = msgspec.json.Decoder(Act).decode
read_request = msgspec.json.Decoder(Request).decode


def encode(frame: Frame | Panel) -> str:
    return _encode(frame).decode()


def _story(update: Update) -> str:
    """A game's closing words keep their lines apart, so that a phone can show only the last."""
    gap = "\n" if update.scene and update.scene.view.prizes else " "
    return gap.join([line.story for line in update.lines if line.story and line.key != _NO_CAPTION])


class Feed:
    """Turns updates into frames, and leaves out whatever its readers have been told already."""

    __slots__ = ("_game", "_laid_out", "_names", "_proved")

    def __init__(self) -> None:
        self._game = 0
        self._names: list[str] | None = None
        self._laid_out = self._proved = False

    def state_of_play(self, scene: Scene | None, now: int, closing: Update | None) -> list[Frame]:
        if scene is None:
            return []
        left = max((scene.view.deadline or now) - now, 0) // 1000
        frames, story = self.setting(scene), ""
        if closing:
            story = _story(closing)
            frames += [Envelopes(e.envelopes) for e in closing.events if type(e) is EnvelopeOpened]
        ask = grace(scene, left) or prompt(scene, left)
        return [*frames, Moved(now, 0, scene.view, [], story, ask)]

    def frames(self, update: Update) -> Sequence[Frame | Panel]:
        if update.panel:
            return [update.panel]
        if (scene := update.scene) is None:
            return [Notice(line.text) for line in update.lines if line.key != _NO_CAPTION]
        if not _NEW_BOARD.isdisjoint(map(type, update.events)):
            self._laid_out = False
        view, ask = scene.view, update.lines[-1].ask if update.lines else ""
        if ask and view.hold:
            ask = grace(scene, view.seconds) or ask
        frames = self.setting(scene)
        frames.append(Moved(update.at, update.sequence, view, update.events, _story(update), ask))
        return frames

    def setting(self, scene: Scene) -> list[Frame]:
        """The rules, the names, the shape of the board and the proof, where they have changed."""
        view, rules = scene.view, scene.rules
        frames: list[Frame] = []
        if view.game != self._game:
            self._game, self._names = view.game, None
            self._laid_out = self._proved = False
            labels = rules.bonus.labels if rules.bonus else ()
            frames.append(Game(view.game, rules, labels, scene.commitment))
        if (names := [scene.names[seat.player] for seat in view.seats]) != self._names:
            self._names = names
            frames.append(Names(names))
        if not self._laid_out and view.board:
            self._laid_out = True
            frames.append(Layout(lay_out(re.sub("[^ ]", "_", view.board))))
        if scene.proof and not self._proved:
            self._proved = True
            frames.append(Proof(view.game, scene.proof.seed, scene.proof.events_hash))
        return frames
