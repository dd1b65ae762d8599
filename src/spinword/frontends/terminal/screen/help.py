"""What stands in for the board while the game is paused."""

from rich.text import Text

from spinword.frontends.terminal.screen import paint
from spinword.frontends.terminal.screen.paint import Rows, centred, ink
from spinword.show import answers
from spinword.show.scene import Scene


def _keys(scene: Scene) -> dict[str, str]:
    letters = scene.rules.letters.letters
    return {
        "spin": scene.say("key.space"),
        "letter": scene.say("key.range", first=letters[0], last=letters[-1]),
        "solve": scene.say("key.enter"),
        "buzz": scene.say("key.range", first=1, last=6),
        "pass": scene.say("key.tab"),
        "quit": "Ctrl+Q",
    }


def draw_help(scene: Scene, width: int, height: int) -> Rows:
    span = min(width - 4, 76)
    rows = [
        centred(scene.say("banner.paused"), span, ink(paint.INK, paint.GOLD, bold=True)),
        Text(),
    ]
    for job, key in _keys(scene).items():
        does = scene.say(f"key_help.{job}")
        rows.append(Text.assemble((f"{key:>8}  ", ink(paint.GOLD, bold=True)), does))
    for line in answers.rules_of(scene.rules, scene.catalogue):
        rows += [Text(), *paint.wrapped(line, span, ink(paint.MIST))]
    margin = Text(" " * ((width - span) // 2))
    return paint.in_the_middle([margin + row for row in rows], height)
