"""The smaller parts of the screen: the title and clock, letters, envelopes, lines and buttons."""

from rich.text import Text

from spinword.frontends.terminal.screen import controls, paint
from spinword.frontends.terminal.screen.animation import Picture
from spinword.frontends.terminal.screen.paint import Rows, centred, ink
from spinword.game.rules.alphabet import Alphabet
from spinword.game.rules.schema import Bonus
from spinword.game.state import Question, Stage
from spinword.show.answers import has_board
from spinword.show.scene import Scene
from spinword.text import one_line

Button = tuple[str, str]  # its key and its label

_ANSWER_BOX = 44
_NAMED_KEYS = ("space", "enter", "tab", "escape")
_TITLES = {
    Stage.SIGN_UP: "banner.welcome",
    Stage.TOSS_UP: "picture.toss_up",
    Stage.TIEBREAK: "picture.tiebreak",
    Stage.BONUS: "picture.bonus",
    Stage.OVER: "banner.over",
    Stage.ABANDONED: "picture.abandoned",
}


def seconds_left(picture: Picture, now: int) -> int | None:
    view = picture.scene.view
    if not picture.settled or view.hold or view.control is None or view.deadline is None:
        return None
    return min(max(-((now - view.deadline) // 1000), 0), view.seconds)


def draw_title(picture: Picture, seconds: int | None, width: int) -> Rows:
    scene, view = picture.scene, picture.scene.view
    title = scene.say(_TITLES.get(view.stage, "picture.round"), round=view.round)
    if view.question is Question.DEAL:
        title = scene.say("picture.next", heading=title) if picture.settled else title
    elif view.stage is Stage.ROUND and view.rate:
        if view.final or view.speed_up:
            title += " · " + scene.say("banner.final_spin" if view.final else "banner.speed_up")
        if view.mode:
            title += " · " + scene.catalogue.text(view.mode.label)
        title += " · " + scene.say("banner.rate", rate=scene.money(view.rate))
    line = Text(style=ink(paint.WHITE, paint.NIGHT, bold=True))
    line.append(" SPINWORD ", ink(paint.INK, paint.GOLD, bold=True)).append(f"  {title}")
    clock = Text()
    if seconds is not None:
        span = width // 5
        full = -(-span * seconds // max(view.seconds, 1))
        colour = "#ff6b6b" if seconds <= 5 else paint.SKY
        clock.append("━" * full, ink(colour)).append("─" * (span - full), ink(paint.SLATE))
        clock.append(f" {scene.say('time.seconds', n=seconds):>4} ", ink(colour, bold=True))
    line.truncate(width - clock.cell_len, overflow="ellipsis", pad=True)
    return [line + clock]


def draw_letters(
    alphabet: Alphabet, called: str, offered: str, chosen: str, width: int, height: int
) -> Rows:
    """A used letter is struck through and lower case; one that can be called is raised."""
    each = min(max(width // len(alphabet.letters), 1), 4)
    line, pad = Text(), " " * (each > 2)
    for letter in alphabet.letters:
        if letter in called:
            line.append(pad).append(alphabet.lower(letter), "strike #7565c4").append(pad)
        elif letter in chosen:
            marked = f"[{letter}]" if pad else letter
            line.append(marked, ink(paint.INK, paint.GOLD, bold=True, key=letter))
        elif letter in offered:
            line.append(pad + letter + pad, ink(paint.SKY, paint.SLATE, bold=True, key=letter))
        else:
            line.append(pad + letter + pad, ink(paint.WHITE))
        line.append(" " * (each % 2 == 0))
    return paint.in_the_middle([centred(line, width, ink(paint.WHITE))], height)


def draw_bonus(picture: Picture, bonus: Bonus, width: int, height: int) -> Rows:
    """In place of the wheel: what the winner is playing for."""
    scene, view, card = picture.scene, picture.scene.view, min(width - 3, 28)
    if not bonus.envelopes:
        prize = scene.prize(bonus.prize)
        words = ("", "★ ★ ★", scene.say("label.bonus_prize"), "", prize, "★ ★ ★", "")
        rows = [centred(word, card, ink(paint.INK, paint.GOLD, bold=True)) for word in words]
    else:
        rows = []
        for index, label in enumerate(bonus.labels):
            mine = view.envelope == index
            key = controls.envelope_key(index) if view.question is Question.ENVELOPE else ""
            inside = scene.say("label.press" if key else "label.sealed", key=key)
            if picture.envelopes:
                inside = scene.prize(picture.envelopes[index])
            ground = paint.GOLD if mine else paint.WHITE if key else paint.MIST
            style = ink(paint.INK, ground, bold=True, key=key)
            words_on_it = f"{'▶' if mine else '✉'} {label:<2} {inside:>{min(card - 7, 13)}}"
            rows.append(centred(Text(words_on_it), card, style))
            if height >= 2 * len(bonus.labels):
                rows.append(Text("▀" * card, ink(ground, key=key)))
    return paint.in_the_middle([centred(row, width, ink(paint.WHITE)) for row in rows], height)


def draw_lines(picture: Picture, width: int, height: int) -> Rows:
    """The host's newest words, as many as fit under the clue."""
    rows: Rows = []
    clue = _clue(picture.scene, width)[: height - 1]
    height -= len(clue)
    for age, line in enumerate(reversed(picture.lines[-height:])):
        colour = paint.WHITE if age < picture.fresh_lines else paint.MIST
        wrapped = paint.wrapped(line, width - 4, ink(colour))
        if age >= picture.fresh_lines and len(rows) + len(wrapped) > height:
            break
        rows[:0] = [
            Text("  " if n else " ›", ink(paint.GOLD)) + " " + row for n, row in enumerate(wrapped)
        ]
    return [*clue, *[Text()] * (height - len(rows)), *rows[-height:]]


def _clue(scene: Scene, width: int) -> Rows:
    if not (scene.view.clue and has_board(scene)):
        return []
    wrapped = paint.wrapped(scene.view.clue, width - 4)
    return [centred(row, width, ink(paint.SKY, bold=True)) for row in wrapped]


def draw_prompt(words: str, typed: str | None, width: int) -> Rows:
    """On two rows if one would cut it short."""
    if typed is None:
        rows = paint.wrapped(words, width - 2)[:2]
    else:
        label = Text(one_line(words))
        beside = width - label.cell_len - 3
        room = beside if beside >= _ANSWER_BOX else width - 2
        box = Text(f" {typed[-(room - 3) :]}▏", ink(paint.INK, paint.WHITE, bold=True))
        box.truncate(min(room, max(box.cell_len, _ANSWER_BOX)), pad=True)
        rows = [label + " " + box] if room == beside else [label, box]
    return [centred(row, width, ink(paint.GOLD, paint.DUSK, bold=True)) for row in rows]


def draw_buttons(scene: Scene, buttons: list[Button], width: int, *, quiet: bool = False) -> Text:
    """Each shows its key, and a click presses that key."""
    ground = paint.NIGHT if quiet else paint.DUSK
    longest = max(width // max(len(buttons), 1) - 6, 18 if len(buttons) < 6 else 6)
    drawn = []
    for key, label in buttons:
        cap = ink(paint.WHITE, bold=True, key=key)
        face = ink(paint.MIST, key=key)
        if not quiet:
            cap = ink(paint.INK, paint.GOLD, bold=True, key=key)
            face = ink(paint.WHITE, paint.SLATE, key=key)
        words = Text(one_line(label), face)
        words.truncate(longest, overflow="ellipsis")
        name = key if key.isupper() else key.title()
        name = scene.say(f"key.{key}") if key in _NAMED_KEYS else name
        drawn.append(
            Text.assemble((f" {name} ", cap), (" " * (not quiet), face), words, (" ", face))
        )
    return centred(Text(" ").join(drawn), width, ink(paint.WHITE, ground))


def buttons_for(scene: Scene, actions: list[controls.Action]) -> list[Button]:
    verbs = {action.command.name for action in actions}
    alphabet, price = scene.rules.letters, scene.money(scene.rules.money.vowel_price)
    letters = [c for c in alphabet.letters if scene.view.speed_up or c in alphabet.consonant_set]
    hints = {
        "call": (f"{letters[0]}-{letters[-1]}", scene.say("label.call")),
        "buy": (alphabet.vowels, scene.say("label.buy", price=price)),
    }
    if bonus := scene.rules.bonus:
        last = controls.envelope_key(len(bonus.labels) - 1)
        hints["pick"] = (f"1-{last}", scene.say("label.pick"))
    buttons = [(action.key, action.label) for action in actions if action.label]
    lead = sum(key in ("+", "space") for key, _ in buttons)
    return [*buttons[:lead], *(hints[verb] for verb in hints if verb in verbs), *buttons[lead:]]
