"""Finding the saved game that was asked for, or a free room for a new one.

Each unfinished game keeps a room of its own, so asking for other rules or players loses nothing.
"""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from spinword.errors import Problem
from spinword.frontends.terminal.lineup import (
    YOU,
    Lineup,
    filled,
    friend,
    friends_in,
    lineup_of,
    seating,
    teams_of,
)
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Hold, Stage
from spinword.host.api.host import Host
from spinword.host.api.options import LEVELS, RoomOptions, RoomSpec, ShowSpec
from spinword.host.api.room import Reply, Room
from spinword.languages import Language, in_language
from spinword.languages.dictionaries import no_dictionary
from spinword.saved_shows.format import MOST_TEAMS, Show
from spinword.show.answers import no_computers
from spinword.show.parsing import Command
from spinword.show.scene import Scene

Medium = Literal["chat", "screen"]

BREAK_SECONDS = {"chat": 1, "screen": 3}  # lines stay to be read, and a solved board does not


class Wishes(Struct, frozen=True):
    """What was left unsaid is as in the saved game, or else the default."""

    rules: RuleSet | None = None
    lineup: Lineup = ()
    packs: tuple[str, ...] = ()
    new: bool = False
    language: str = ""
    show: Show | None = None

    def met_by(self, scene: Scene, language: Language) -> bool:
        """`language` is the one asked for, or else the saved game's."""
        seated = [name.casefold() for name in lineup_of(scene)]
        you = scene.say("terminal.player")
        wanted = [(you if name == YOU else name).casefold() for name in self.lineup]
        wanted += ["normal"] * (len(seated) - len(wanted))
        if scene.rules.letters != language.alphabet or (self.lineup and wanted != seated):
            return False
        rules = self.rules and in_language(self.rules, language)
        return rules is None or scene.rules in (rules, seating(rules, lineup_of(scene)))


class SavedGame:
    """The game at this keyboard, new or resumed, and any that follow it in the same room."""

    def __init__(
        self,
        host: Host,
        room: Room,
        rules: RuleSet,
        lineup: Lineup,
        *,
        resumes: bool,
        kept: list[Scene],
    ) -> None:
        self.room, self.rules, self.lineup, self.resumes = room, rules, lineup, resumes
        self.rules_named = partial(host.rules, language=room.spec.options.language)
        self.notices = [_notice(room, "resuming", self.scene)] if resumes else []
        self.notices += [_notice(room, "kept", scene) for scene in kept]
        if not resumes and len(lineup) < rules.seats and (lack := no_dictionary(rules.letters)):
            self.notices.append(no_computers(lack, room.catalogue))

    @property
    def scene(self) -> Scene:
        scene = self.room.scene
        assert scene
        return scene

    async def start(self) -> None:
        """Once the front end is listening, since the clocks run from here."""
        await self.room.connect(None)
        if not self.resumes:
            await self.play_again()
        elif self.scene.view.hold is Hold.PAUSED:
            await self.obey(friends_in(self.scene)[0], Command("resume"))

    async def play_again(self, rules: RuleSet | None = None) -> None:
        rules = rules or self.rules
        levels = {str(level): level for level in LEVELS}
        you = self.room.catalogue.say("terminal.player")
        names = [you if n == YOU else n for n in filled(self.lineup, rules)]
        players = [levels.get(n) or friend(n) for n in names]
        await self.room.begin(seating(rules, self.lineup), players)
        self.rules = rules

    async def obey(self, seat: int, command: Command, *, seen: Scene | None = None) -> Reply:
        drawn_from = (seen.view.game, seen.view.cue) if seen else None
        person = friend(self.scene.name(seat))
        return await self.room.obey(person, command, private=True, seen=drawn_from)


@asynccontextmanager
async def find_or_create(
    host: Host, wishes: Wishes, medium: Medium, folder: Path
) -> AsyncIterator[SavedGame]:
    """Locks in `folder` keep two terminals out of one game, and end with their process."""
    wishes, show = _settled(host, wishes)
    with ExitStack() as held:
        saved: dict[str, tuple[Scene, RoomSpec]] = {}
        locks: dict[str, FileLock] = {}
        free = ""
        for number in count(1):
            key, lock = f"terminal/{number}", FileLock(folder / f"terminal-{number}.lock")
            try:
                held.enter_context(lock.acquire(timeout=0))
            except Timeout:
                continue
            locks[key] = lock
            room = await host.find_room(key=key)
            if room and room.scene and _resumable(room, room.scene):
                saved[key] = room.scene, room.spec
            else:
                free = free or key
            if room is None:
                break
        fitting = {
            scene.view.game: key
            for key, (scene, spec) in saved.items()
            if wishes.met_by(scene, host.language(wishes.language or spec.options.language))
            and show in (None, spec.show)
        }
        key = fitting[max(fitting)] if fitting else free
        for other in locks.keys() - {key}:
            locks[other].release()

        if resumes := key in saved and not wishes.new:
            scene, spec = saved[key]
            language = wishes.language or spec.options.language
            packs = wishes.packs or spec.options.packs
            rules, lineup, show = scene.rules, lineup_of(scene), spec.show
        else:
            language, packs = wishes.language or "en", wishes.packs or ("standard",)
            rules = in_language(wishes.rules or host.rules("dollars"), host.language(language))
            lineup = wishes.lineup or (YOU,)
            filled(lineup, rules)  # a mistake must be refused before any game is given up
        room = await host.open_room(replace(_spec(key, medium, packs, language), show=show))
        if wishes.show:
            await host.shows.stock(room, wishes.show)
        if not resumes and room.live:
            await room.obey(friend(YOU), Command("stop"))
        kept = [scene for other, (scene, _) in saved.items() if other != key]
        yield SavedGame(host, room, rules, lineup, resumes=resumes, kept=kept)


def _settled(host: Host, wishes: Wishes) -> tuple[Wishes, ShowSpec | None]:
    """A show brings its rules and language, and its teams unless players were named."""
    if not wishes.show:
        return wishes, None
    if len(wishes.lineup) > MOST_TEAMS:
        raise Problem(f"A show has at most {MOST_TEAMS} players: name fewer.")
    settings = wishes.show.settings
    settings = replace(settings, teams=len(wishes.lineup) or settings.teams)
    spec = host.shows.spec_of(show := replace(wishes.show, settings=settings))
    lineup = wishes.lineup or teams_of(spec.teams, settings.language)
    return Wishes(spec.rules, lineup, (), wishes.new, settings.language, show), spec


def _spec(key: str, medium: Medium, packs: tuple[str, ...], language: str) -> RoomSpec:
    options = RoomOptions(
        language=language, packs=packs, listed=False, break_seconds=BREAK_SECONDS[medium]
    )
    return RoomSpec(
        key=key,
        title="the terminal",
        medium=medium,
        options=options,
        community="terminal",
        waits_for_ever=True,
    )


def _resumable(room: Room, scene: Scene) -> bool:
    """Not one that was cut off before its seats were taken, or whose players were erased."""
    seats = friends_in(scene)
    known = all(room.seat_of(friend(scene.name(seat))) == seat for seat in seats)
    return room.live and bool(seats) and known and scene.view.stage is not Stage.SIGN_UP


def _notice(room: Room, key: str, scene: Scene) -> str:
    """In this room's language, though the game may be another's."""
    names = room.catalogue.listed([scene.name(seat) for seat in range(len(scene.view.seats))])
    return room.catalogue.say(f"terminal.{key}", rules=scene.rules.name, names=names)
