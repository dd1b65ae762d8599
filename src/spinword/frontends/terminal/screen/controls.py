"""What each key does just now. Letters only ever call letters, so no shortcut is a letter."""

from msgspec import Struct

from spinword.frontends.terminal.lineup import friends_in
from spinword.game.state import ANSWER_AWAITED, Question
from spinword.game.wedges import BUTTONS
from spinword.show.parsing import Command
from spinword.show.scene import Scene


class Action(Struct, frozen=True):
    key: str
    label: str  # empty for a key that has no button
    seat: int
    command: Command


def buzzer(seat: int) -> str:
    return str(seat + 1)


def envelope_key(index: int) -> str:
    return str((index + 1) % 10)


def typist(scene: Scene) -> int | None:
    """The friend who is typing an answer or their bonus letters."""
    view = scene.view
    typing = view.question in (*ANSWER_AWAITED, Question.BONUS_LETTERS)
    up = view.control is not None and view.control in friends_in(scene) and view.legal[view.control]
    return view.control if typing and up else None


def actions(scene: Scene, typed: str = "") -> list[Action]:
    view, friends = scene.view, friends_in(scene)
    able = [seat for seat in friends if view.legal[seat]]
    found = []
    if view.question is Question.BUZZ:
        for seat in able:
            label = scene.name(seat) if len(friends) > 1 else ""
            found.append(Action(buzzer(seat), label, seat, Command("buzz")))
        if able and len(friends) == 1:
            found.append(Action("space", scene.say("button.buzz"), able[0], Command("buzz")))
    elif able:
        moves = _moves(scene, able[0], typed)
        found = [Action(key, label, able[0], command) for key, label, command in moves]
    away = [seat for seat in friends if view.seats[seat].away]
    for seat in away[:1]:
        label = scene.say("label.back", name=scene.name(seat))
        found.append(Action("f2", label, seat, Command("back")))
    return found


def _moves(scene: Scene, seat: int, typed: str) -> list[tuple[str, str, Command]]:
    view, bonus = scene.view, scene.rules.bonus
    legal, typing = view.legal[seat], typist(scene) is not None
    solve = scene.say("button.answer" if typing else "button.solve")
    buttons = {
        **{button.verb: (button.key, scene.catalogue.text(button.short), "") for button in BUTTONS},
        "spin": ("space", f"{scene.say('label.spin')} {typed}".strip(), typed),
        "letters": ("enter", scene.say("label.call_them"), typed),
        "solve": ("enter", solve, typed if typing else ""),
        "pass": ("tab", scene.say("button.pass"), ""),
    }
    moves = [
        (key, label, Command(verb, argument))
        for verb, (key, label, argument) in buttons.items()
        if verb in legal
    ]
    if "pick" in legal and bonus:
        for index, label in enumerate(bonus.labels):
            moves += [(key, "", Command("pick", label)) for key in (envelope_key(index), label)]
    alphabet = scene.rules.letters
    for letter in alphabet.letters:
        verb = "buy" if letter in alphabet.vowels and not view.speed_up else "call"
        if verb in legal and letter not in view.called:
            moves.append((letter, "", Command(verb, letter)))
    return moves


def bonus_choices(scene: Scene, typed: str) -> str:
    """The letters that may still be added to those chosen."""
    bonus = scene.rules.bonus
    if bonus is None or scene.view.question is not Question.BONUS_LETTERS:
        return ""
    alphabet, taken = scene.rules.letters, bonus.given + typed
    vowels = sum(letter in alphabet.vowels for letter in typed)
    wanted = {True: vowels < bonus.vowels, False: len(typed) - vowels < bonus.consonants}
    return "".join(c for c in alphabet.letters if wanted[c in alphabet.vowels] and c not in taken)


def why_not(letter: str, scene: Scene) -> str:
    """For a letter that was pressed and is not on offer."""
    view = scene.view
    if any("buzz" in view.legal[seat] for seat in friends_in(scene)):
        return scene.say("terminal.buzz_first")
    if view.control not in friends_in(scene) or view.control is None:
        return ""
    legal = view.legal[view.control]
    if {"solve", "call", "spin"}.isdisjoint(legal):
        return ""
    if letter in view.called:
        return scene.say("crowd.called", letter=letter)
    if "call" in legal or (letter in scene.rules.letters.vowels and "spin" in legal):
        return scene.say("terminal.no_vowel")
    return scene.say("terminal.spin_first" if "spin" in legal else "terminal.only_solve")
