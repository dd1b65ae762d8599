"""Turning keys into moves, and keeping what has been typed so far."""

from spinword.frontends.terminal.screen import controls
from spinword.frontends.terminal.screen.controls import Action
from spinword.frontends.terminal.typed import any_spin
from spinword.game.state import ANSWER_AWAITED, Question
from spinword.show import answers
from spinword.show.parsing import MAX_ARGUMENT, Command
from spinword.show.scene import Scene
from spinword.show.understanding.scripts import letter_meant, refusal_of


class Keyboard:
    def __init__(self) -> None:
        self.typed = ""  # an answer, bonus letters or the number of a spin
        self.note = ""  # why the last key did nothing
        self._asked = (0, 0)

    def follow(self, scene: Scene) -> None:
        """A new question starts with a clean slate."""
        if (asked := (scene.view.game, scene.view.cue)) != self._asked:
            self._asked, self.typed, self.note = asked, "", ""

    def press(self, key: str, scene: Scene) -> Action | None:
        """`key` is a character, or the name of a key such as `enter`."""
        self.follow(scene)
        self.note, view, alphabet = "", scene.view, scene.rules.letters
        letter = letter_meant(key, alphabet) if len(key) == 1 else ""
        typing = controls.typist(scene) is not None
        answering = typing and view.question in ANSWER_AWAITED
        if key in ("backspace", "ctrl+u"):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif answering and (len(key) == 1 or key == "space"):
            self._type(" " if key == "space" else alphabet.upper(key), scene)
        elif len(key) == 1 and key.isalpha() and not letter:
            self.note = answers.why_not(refusal_of(key, alphabet), scene, scene.catalogue)
        elif typing and len(key) == 1:
            self._choose(letter, scene)
        elif not (typing and key == "enter" and not self.typed):
            return self._action(letter or key, scene)
        return None

    def _type(self, character: str, scene: Scene) -> None:
        board = scene.view.board
        late_buzz = character in " 123456" and not self.typed and not board.startswith(character)
        if len(self.typed) >= MAX_ARGUMENT:
            self.note = scene.say("terminal.too_long", n=MAX_ARGUMENT)
        elif not late_buzz:
            self.typed += character

    def _choose(self, letter: str, scene: Scene) -> None:
        if letter in self.typed:
            self.typed = self.typed.replace(letter, "")
        elif letter in controls.bonus_choices(scene, self.typed):
            self.typed += letter
        elif letter in scene.view.called:
            self.note = scene.say("terminal.given", letter=letter)
        else:
            self.note = scene.say("terminal.no_room", letter=letter)

    def _action(self, key: str, scene: Scene) -> Action | None:
        actions, wedges = controls.actions(scene, self.typed), len(scene.view.wheel)
        for action in actions:
            if action.key == key and action.command == Command("spin"):
                return Action(key, "", action.seat, any_spin(scene))
            if action.key == key:
                return action
        if key.isdecimal() and any(action.command.name == "spin" for action in actions):
            numbers = (int(self.typed + key), int(key))
            self.typed = next((str(number) for number in numbers if 1 <= number <= wedges), "")
        elif len(key) == 1 and key.isalpha() and scene.view.question is not Question.DEAL:
            self.note = controls.why_not(key, scene)
        return None
