"""What a line typed in the plain game means, and who said it."""

from collections.abc import Mapping
from random import randint

from spinword.frontends.terminal.lineup import friends_in
from spinword.game.rules.alphabet import BLANK
from spinword.game.state import ANSWER_AWAITED, Question
from spinword.show.parsing import Command, CommandSpec
from spinword.show.scene import Scene
from spinword.show.understanding.meaning import command_named, meaning
from spinword.show.understanding.words import words_in
from spinword.text import one_line

QUIT = Command("quit")


def split_speaker(line: str, scene: Scene) -> tuple[int | None, str]:
    name, colon, rest = (text := one_line(line)).partition(":")
    for seat in friends_in(scene):
        if colon and scene.name(seat).casefold() == name.strip().casefold():
            return seat, rest.strip()
    return None, text


def command_in(
    text: str, commands: Mapping[str, CommandSpec], scene: Scene, awaited: Question | None
) -> Command | None:
    """A line as long as the puzzle is an answer, even if it is PASS or begins with SPIN."""
    view = scene.view
    buzzers = [seat for seat in friends_in(scene) if "buzz" in view.legal[seat]]
    seat = view.control if awaited else next(iter(buzzers), None)
    as_chat = meaning(text, commands, scene, seat)
    alphabet = scene.rules.letters
    tiles = alphabet.spelling(view.board.replace(BLANK, "X"))
    fills_board = len(alphabet.spelling(text)) == len(tiles)
    if awaited in ANSWER_AWAITED and text and fills_board and not text.startswith("!"):
        return Command("solve", text)
    if as_chat and as_chat.name == "solve" and not as_chat.unsure and fills_board:
        return as_chat
    if text.lower().lstrip("! ") in ("quit", "exit"):
        return QUIT
    bare = command_named(f"!{text}", commands, words_in(alphabet))
    if bare and (spec := commands[bare.name]).bare and (spec.arguments or not bare.argument):
        return as_chat if as_chat and as_chat.argument and not as_chat.unsure else bare
    return as_chat


def any_spin(scene: Scene) -> Command:
    """For a player who leaves the number to us. The sealed seed decides the wedge all the same."""
    return Command("spin", str(randint(1, len(scene.view.wheel) or 1)))


def speakers(command: Command, scene: Scene) -> list[int]:
    """Who could have meant it, when no name was given. More than one means that we must ask."""
    view, friends = scene.view, friends_in(scene)
    if command.name == "back":
        return [seat for seat in friends if view.seats[seat].away] or friends[:1]
    if view.control is not None and view.control in friends:
        return [view.control]
    if command.name == "leave":
        return [seat for seat in friends if not view.seats[seat].away] or friends[:1]
    buzzers = [seat for seat in friends if command.name == "buzz" and view.legal[seat]]
    return buzzers or friends[:1]
