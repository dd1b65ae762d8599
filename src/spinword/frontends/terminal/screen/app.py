"""The Textual app: it lays out the screen, passes keys to the host and keeps the picture moving."""

import time
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from spinword.errors import Problem
from spinword.frontends.terminal.lineup import friends_in
from spinword.frontends.terminal.saved_games import SavedGame
from spinword.frontends.terminal.screen import controls, paint, strips
from spinword.frontends.terminal.screen.animation import FRAME_MS, Picture, Timeline
from spinword.frontends.terminal.screen.board import SIZES, draw_board
from spinword.frontends.terminal.screen.help import draw_help
from spinword.frontends.terminal.screen.keyboard import Keyboard
from spinword.frontends.terminal.screen.panel import Panel
from spinword.frontends.terminal.screen.podiums import draw_podiums
from spinword.frontends.terminal.screen.wheel import draw_wheel
from spinword.game.rules.schema import Round
from spinword.game.rules.wheel import wheel_for
from spinword.game.state import Hold, Question, Stage
from spinword.host.api.room import Update
from spinword.show.parsing import Command
from spinword.show.prompts import prompt
from spinword.show.scene import Line

_PANELS = ("title", "board", "wheel", "letters", "podiums", "lines", "help", "controls")
_SMALLEST_WHEEL = 22
_TILES_ACROSS = 14


def _steady_ms() -> int:
    """Not the wall clock, where a step back would freeze the picture and the keys."""
    return time.monotonic_ns() // 1_000_000


class GameApp(App[Problem]):
    TITLE = "Spinword"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]
    CSS = f"""
    Screen {{ background: {paint.NIGHT}; overflow: hidden; }}
    #title {{ height: 1; }}
    #board, #wheel {{ height: 100%; width: 1fr; }}
    #lines, #help {{ height: 1fr; }}
    #controls {{ height: 3; dock: bottom; }}
    #help, .paused #middle, .paused #letters, .paused #podiums, .paused #lines {{ display: none; }}
    .paused #help {{ display: block; }}
    """

    def __init__(self, game: SavedGame) -> None:
        super().__init__()
        self.game, self.timeline, self.keyboard = game, Timeline(), Keyboard()
        self.panels = {name: Panel(name) for name in _PANELS}
        self._middle = Horizontal(self.panels["board"], self.panels["wheel"], id="middle")

    def compose(self) -> ComposeResult:
        yield self.panels["title"]
        yield self._middle
        yield from (self.panels[name] for name in _PANELS[3:])

    async def on_mount(self) -> None:
        self.game.room.subscribe(self._take)
        try:
            await self.game.start()
        except Problem as problem:
            self.exit(problem)
            return
        self._take(Update([Line(notice) for notice in self.game.notices]))
        self.set_interval(FRAME_MS / 1000, self._draw)

    def on_unmount(self) -> None:
        self.game.room.unsubscribe(self._take)

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        roomy = height >= 32
        middle = max(min(height - (17 if roomy else 13), 27), 7)
        middle -= middle % 2 == 0  # the pointer needs a middle row
        fits = (
            wide * _TILES_ACROSS + 1
            for wide, tall in SIZES[:3]
            if wide * _TILES_ACROSS + 1 + _SMALLEST_WHEEL <= width and tall * 4 + 3 <= middle
        )
        wheel = min(width - next(fits, width), max(2 * middle + 3, 34) if middle > 19 else 34)
        self._middle.styles.height = middle
        self.panels["wheel"].display = wheel > 0
        self.panels["wheel"].styles.width = wheel
        self.panels["letters"].styles.height = 3 if roomy else 1
        self.panels["podiums"].styles.height = 5 if roomy else 4
        self.panels["podiums"].styles.margin = (0, 0, int(roomy), 0)

    # What the host says

    def _take(self, update: Update) -> None:
        self.timeline.take(update, update.scene or self.game.scene, _steady_ms())

    def _draw(self) -> None:
        self.timeline.advance(_steady_ms())
        if (picture := self.timeline.picture) is None or not self.screen_stack:
            return
        scene, panels = picture.scene, self.panels
        self.keyboard.follow(scene)
        self.screen.set_class(scene.view.hold is Hold.PAUSED, "paused")
        seconds = strips.seconds_left(picture, self.game.room.now())
        panels["title"].show(
            (scene, picture.settled, seconds), lambda w, _: strips.draw_title(picture, seconds, w)
        )
        panels["board"].show(
            (picture.board, picture.category, picture.lit, picture.banner, picture.blink),
            partial(draw_board, picture),
        )
        panels["podiums"].show(scene, partial(draw_podiums, scene))
        panels["lines"].show((picture.lines, scene.view.clue), partial(strips.draw_lines, picture))
        panels["help"].show(scene.rules, partial(draw_help, scene))
        self._draw_wheel(picture)
        self._draw_controls(picture)

    def _draw_wheel(self, picture: Picture) -> None:
        view, rules, panel = picture.scene.view, picture.scene.rules, self.panels["wheel"]
        rounds = (wheel_for(rules.wheel, s).wedges for s in rules.segments if isinstance(s, Round))
        if rules.bonus and view.stage in (Stage.BONUS, Stage.OVER):
            subject = (view.question, view.envelope, picture.envelopes)
            panel.show(subject, partial(strips.draw_bonus, picture, rules.bonus))
        elif wedges := view.wheel or next(rounds, ()):
            drawing = partial(draw_wheel, picture.scene.catalogue, wedges, picture.turned)
            panel.show((wedges, picture.turned), drawing)

    def _draw_controls(self, picture: Picture) -> None:
        scene, view, typed = picture.scene, picture.scene.view, self.keyboard.typed
        actions = controls.actions(scene, typed) if picture.settled else []
        typing = picture.settled and controls.typist(scene) is not None
        choosing = typing and view.question is Question.BONUS_LETTERS
        letters = "".join(a.key for a in actions if a.command.name in ("call", "buy"))
        letters += controls.bonus_choices(scene, typed) if choosing else ""
        shown = (scene.rules.letters, picture.called, letters, typed if choosing else "")
        between = view.question in (Question.DEAL, Question.ENVELOPE)
        if view.stage in (Stage.ROUND, Stage.BONUS) and not between:
            self.panels["letters"].show(shown, partial(strips.draw_letters, *shown))
        else:
            self.panels["letters"].show(None, lambda width, height: [])

        words = self.keyboard.note or (prompt(scene) if picture.settled else "")
        buttons = strips.buttons_for(scene, actions)
        footer = [("escape", scene.say("label.pause")), ("ctrl+q", scene.say("label.save"))]
        if picture.settled and view.question is Question.NOTHING:
            words, footer = scene.say("terminal.another"), []
            buttons = [("enter", scene.say("button.again")), ("ctrl+q", scene.say("label.quit"))]
        elif view.hold is Hold.PAUSED:
            buttons, footer = [("escape", scene.say("label.play_on"))], footer[1:]
        elif picture.settled and view.question is Question.BUZZ and not actions:
            words = scene.say("terminal.for_the_others")
        box = typed if typing else None
        self.panels["controls"].show(
            (words, box, buttons, footer),
            lambda width, _: [
                *strips.draw_prompt(words, box, width),
                strips.draw_buttons(scene, buttons, width),
                strips.draw_buttons(scene, footer, width, quiet=True),  # if a row is left
            ],
        )

    # What the players do

    async def on_key(self, event: events.Key) -> None:
        named = event.key == "space" or not event.is_printable
        await self._press(event.key if named else event.character or "")

    async def on_click(self, event: events.Click) -> None:
        if event.chain == 1 and (key := event.style.meta.get("key")):
            await self._press(key)

    async def on_paste(self, event: events.Paste) -> None:
        """Only into an answer: anywhere else each of its letters would be a move."""
        picture = self.timeline.picture
        if picture and controls.typist(picture.scene) is not None:
            for character in " ".join(event.text.split())[:1000]:
                if character.isprintable():
                    self.keyboard.press(character, picture.scene)

    async def _press(self, key: str) -> None:
        self.timeline.advance(_steady_ms())
        picture, game = self.timeline.picture, self.game
        if key == "ctrl+q":
            self.exit()
        elif picture is None:
            return
        elif key in ("escape", "f1") and game.room.live:
            verb = "resume" if game.scene.view.hold else "pause"
            await game.obey(friends_in(game.scene)[0], Command(verb))
        elif not picture.settled:
            return
        elif key == "enter" and not game.room.live:
            try:
                await game.play_again()
            except Problem as problem:
                self.exit(problem)
        elif action := self.keyboard.press(key, picture.scene):
            # A tile that turns as the buzzer goes down must not make the buzz late.
            seen = None if action.command.name in ("buzz", "back") else picture.scene
            reply = await game.obey(action.seat, action.command, seen=seen)
            self.keyboard.note = " ".join(line.text for line in reply.lines)
            if not reply.refusal:
                self.keyboard.typed = ""
        self._draw()
