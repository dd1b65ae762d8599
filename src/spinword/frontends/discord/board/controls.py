"""The buttons and menus under the board, and the form for an answer.

A control's custom id says all there is to know about it, so none is kept in memory: it works after
a restart, and its game and cue tell when it has gone stale.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set

import discord
from discord import ButtonStyle, ui
from msgspec import Struct

from spinword.frontends.discord.gatherings.panels import NONE, Panels
from spinword.frontends.discord.words import plain
from spinword.game.rules.alphabet import BLANK
from spinword.game.state import ANSWER_AWAITED, COLOURS, Question
from spinword.game.wedges import BUTTONS
from spinword.host.api.panels import Teams
from spinword.show import answers
from spinword.show.parsing import MAX_ARGUMENT
from spinword.show.prompts import bonus_letters
from spinword.show.scene import Scene

MAX_OPTIONS = 25
_NO_PUZZLE = (Question.NOTHING, Question.JOIN, Question.DEAL, Question.ENVELOPE)
_MAX_LABEL = 80
_MAX_TITLE = 45
_MAX_IN_ROW = 5
_MAX_PLACEHOLDER = 100
_ID = re.compile(r"spinword:([0-9]+):([0-9]+):([a-z]+):([\w-]*)")

_BUTTONS = {
    "buzz": ButtonStyle.danger,
    **{b.verb: ButtonStyle.danger if b.daring else ButtonStyle.primary for b in BUTTONS},
    "solve": ButtonStyle.success,
    "pass": ButtonStyle.secondary,
}
_WEDGE_LABELS = {button.verb: button.label for button in BUTTONS}

Row = Sequence[ui.Item[ui.View]]


class Control(Struct, frozen=True):
    game: int
    cue: int
    # A command; or "answer" or "choose", which only open a form; or "guess", which does the same
    # on the bonus clock, where each wrong answer brings a new cue; or one of `commands.gatherings`.
    name: str
    argument: str = ""  # for a menu, only what tells it from its neighbour

    @property
    def custom_id(self) -> str:
        return f"spinword:{self.game}:{self.cue}:{self.name}:{self.argument}"

    def button(self, label: str, style: ButtonStyle = ButtonStyle.primary) -> ui.Button[ui.View]:
        return ui.Button(label=label[:_MAX_LABEL], style=style, custom_id=self.custom_id)

    @classmethod
    def read(cls, custom_id: str) -> "Control | None":
        found = _ID.fullmatch(custom_id)
        return cls(int(found[1]), int(found[2]), found[3], found[4]) if found else None


def asked_by(message: discord.Message) -> set[tuple[int, int]]:
    """The games and cues of its controls."""
    items = [item for row in message.components for item in getattr(row, "children", ())]
    return {(c.game, c.cue) for item in items if (c := Control.read(item.custom_id or ""))}


def controls(scene: Scene, panels: Panels = NONE) -> ui.View:
    return laid_out(_rows(scene, panels))


def laid_out(rows: Iterable[Row]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(row for row in rows if row):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # or discord.py would keep it, to wait for clicks
    return view


def guessable(scene: Scene) -> bool:
    return scene.view.question not in _NO_PUZZLE and BLANK in scene.view.board


def _rows(scene: Scene, panels: Panels) -> Iterator[Row]:
    view = scene.view
    if view.question is Question.NOTHING:
        if panels.tournament_state not in ("sign-up", "running", "stopped"):
            name = "teams" if panels.teams else "wheel"
            yield [_control(scene, name, scene.rules.name).button(scene.say("button.again"))]
    elif scene.rules.crowd:
        yield from _for_a_crowd(scene)
    elif view.question is Question.JOIN and panels.teams:
        yield from _podiums(scene, panels.teams)
    elif view.question is Question.JOIN and panels.raffle:
        yield [_control(scene, "join").button(scene.say("button.raffle"), ButtonStyle.success)]
    elif view.question is Question.JOIN:
        join = _control(scene, "join").button(scene.say("button.join"), ButtonStyle.success)
        start = _control(scene, "start").button(scene.say("button.start"))
        yield [join] if scene.prize_ppm else [join, start]
    else:
        seats = zip(view.seats, view.legal, strict=True)
        legal = {verb for seat, verbs in seats if not seat.computer for verb in verbs}
        yield from _choices(scene, legal)
        yield [_move_button(scene, verb) for verb in _BUTTONS if verb in legal]
        yield list(_for_onlookers(scene, panels))


def _for_onlookers(scene: Scene, panels: Panels) -> Iterator[ui.Button[ui.View]]:
    if guessable(scene):
        yield _control(scene, "along").button(scene.say("button.guess"), ButtonStyle.secondary)
    if panels.teams:
        yield _control(scene, "team").button(scene.say("button.join_team"), ButtonStyle.secondary)


def _for_a_crowd(scene: Scene) -> Iterator[Row]:
    if scene.view.question is Question.VOTE:
        consonants, vowels = _uncalled(scene)
        yield from _letter_menus(scene, "vote", scene.say("button.vote_consonant"), consonants)
        yield from _letter_menus(scene, "vote", scene.say("button.vote_vowel"), vowels)
    if guessable(scene):
        yield [_control(scene, "along").button(scene.say("button.solve"), ButtonStyle.success)]


def _podiums(scene: Scene, panel: Teams) -> Iterator[Row]:
    podiums = [
        _control(scene, "team", colour).button(team.name)
        for team, colour in zip(panel.teams, COLOURS, strict=False)
    ]
    yield from (podiums[:_MAX_IN_ROW], podiums[_MAX_IN_ROW:])
    yield [
        _control(scene, "naming").button(scene.say("button.name_team"), ButtonStyle.secondary),
        _control(scene, "start").button(scene.say("button.start"), ButtonStyle.success),
    ]


def _choices(scene: Scene, legal: Set[str]) -> Iterator[Row]:
    view, bonus, alphabet = scene.view, scene.rules.bonus, scene.rules.letters
    consonants, vowels = _uncalled(scene)
    if "spin" in legal:
        for some in _menufuls([str(number + 1) for number in range(len(view.wheel))]):
            yield _menu(scene, "spin", scene.say("button.spin", first=some[0], last=some[-1]), some)
    if "call" in legal:
        yield from _letter_menus(scene, "call", scene.say("button.call"), consonants)
        if view.question is Question.LETTER:
            yield _menu(scene, "call", scene.say("button.call_vowel"), vowels)
    if "buy" in legal:
        price = scene.money(scene.rules.money.vowel_price)
        yield _menu(scene, "buy", scene.say("button.buy", price=price), vowels)
    if "pick" in legal and bonus:
        envelopes = [_control(scene, "pick", each).button(each) for each in bonus.labels]
        yield from (envelopes[:_MAX_IN_ROW], envelopes[_MAX_IN_ROW:])
    if "letters" in legal and bonus:
        left_out = bonus.given + ("" if bonus.vowels else alphabet.vowels)
        letters = [letter for letter in alphabet.letters if letter not in left_out]
        if len(letters) > MAX_OPTIONS:
            yield [_control(scene, "choose").button(scene.say("button.choose_letters"))]
        else:
            wanted = scene.say("button.choose", **bonus_letters(scene))
            yield _menu(scene, "letters", wanted, letters, bonus.consonants + bonus.vowels)


def _uncalled(scene: Scene) -> tuple[list[str], list[str]]:
    """The consonants, and the vowels."""
    alphabet = scene.rules.letters
    left = [letter for letter in alphabet.letters if letter not in scene.view.called]
    vowels = alphabet.vowel_set
    return [c for c in left if c not in vowels], [c for c in left if c in vowels]


def _menufuls(values: list[str]) -> list[list[str]]:
    half = len(values) if len(values) <= MAX_OPTIONS else len(values) // 2
    return [some for some in (values[:half], values[half:]) if some]


def _letter_menus(scene: Scene, name: str, hint: str, letters: list[str]) -> Iterator[Row]:
    for some in _menufuls(letters):
        span = "" if some == letters else f" ({some[0]}–{some[-1]})"
        yield _menu(scene, name, hint + span, some)


def _move_button(scene: Scene, verb: str) -> ui.Button[ui.View]:
    question = scene.view.question
    if verb == "solve" and question in ANSWER_AWAITED:
        name = "guess" if question is Question.BONUS_ANSWER else "answer"
        return _control(scene, name).button(scene.say("button.answer"), ButtonStyle.success)
    label = scene.catalogue.text(_WEDGE_LABELS.get(verb, "")) or scene.say(f"button.{verb}")
    return _control(scene, verb).button(label, _BUTTONS[verb])


def _control(scene: Scene, name: str, argument: str = "") -> Control:
    return Control(scene.view.game, scene.view.cue, name, argument)


def _menu(scene: Scene, name: str, hint: str, values: list[str], count: int = 1) -> Row:
    if not values:
        return []
    menu: ui.Select[ui.View] = ui.Select(
        custom_id=_control(scene, name, values[0]).custom_id,
        placeholder=hint[:_MAX_PLACEHOLDER],
        options=[discord.SelectOption(label=value) for value in values],
        min_values=count,
        max_values=count,
    )
    return [menu]


def form(scene: Scene) -> ui.Modal:
    if scene.view.question is Question.BONUS_LETTERS:
        return _form(scene, "letters", scene.say("form.letters"), bonus_letters(scene)["wanted"])
    return _form(scene, "solve", scene.say("form.solve"), scene.say("form.answer"))


def guess_form(scene: Scene) -> ui.Modal:
    title = scene.say("form.solve") if scene.rules.crowd else scene.say("form.play_along")
    return _form(scene, "entry", title, scene.say("form.secret_answer"))


def naming_form(scene: Scene) -> ui.Modal:
    return _form(scene, "named", scene.say("form.name_team"), scene.say("form.team_name"))


def _form(scene: Scene, name: str, title: str, label: str) -> ui.Modal:
    """It covers the board, so it repeats it."""
    modal = ui.Modal(title=title[:_MAX_TITLE], custom_id=_control(scene, name).custom_id)
    if scene.view.board:
        modal.add_item(ui.TextDisplay(plain(answers.board(scene, called=True)[:1000])))
    box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", max_length=MAX_ARGUMENT)
    modal.add_item(ui.Label(text=label[:_MAX_TITLE], component=box))
    modal.stop()
    return modal
