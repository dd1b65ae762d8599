"""Who is up, what they may type and how long they have."""

from functools import lru_cache

from spinword.game.rules.schema import RuleSet
from spinword.game.state import COLOURS, Hold, Question
from spinword.game.wedges import BY_QUESTION, BY_VERB
from spinword.languages.dictionaries import no_dictionary
from spinword.show.catalogue import Catalogue
from spinword.show.scene import Scene

WARNING_SECONDS = 10
_KEYS = {question: f"prompt.{question.replace('-', '_')}" for question in Question}
_WITH_OPTIONS = frozenset((Question.ACTION, *BY_QUESTION))


def prompt(scene: Scene, seconds: int | None = None, *, new_turn: bool = False) -> str:
    """`seconds` is what is left, when the clock is not a fresh one."""
    view, lines = scene.view, scene.catalogue
    if view.deadline is None and not view.seconds:
        unlimited = lines.say("time.unlimited")  # for a community's line that needs a time
        return _prompt(scene, unlimited, new_turn).replace(f" ({unlimited})", "")
    return _prompt(scene, lines.duration(view.seconds if seconds is None else seconds), new_turn)


def _prompt(scene: Scene, time: str, new_turn: bool) -> str:
    view, rules, lines = scene.view, scene.rules, scene.catalogue
    if view.hold or view.control is None:
        return _prompt_everyone(scene, time)
    seat, name, question = view.seats[view.control], scene.called(view.control), view.question
    if seat.computer:
        return scene.say("prompt.computer", name=name)
    key = _KEYS[question]
    if question in _WITH_OPTIONS:
        if question is Question.ACTION:
            key = "prompt.action_in_turn" if new_turn else key
            key = key if seat.round_money else "prompt.action_from_nothing"
        money = lines.money(rules, seat.round_money)
        options = _options(lines, rules, view.legal[view.control], len(view.wheel))
        return scene.say(key, name=name, money=money, options=options, time=time)
    if question is Question.ENVELOPE and rules.bonus:
        return scene.say(key, name=name, labels=lines.listed(rules.bonus.labels, "or"), time=time)
    if question is Question.BONUS_LETTERS:
        return scene.say(key, name=name, time=time, **bonus_letters(scene))
    return scene.say(key, name=name, time=time)


def _prompt_everyone(scene: Scene, time: str) -> str:
    view, rules, lines = scene.view, scene.rules, scene.catalogue
    if view.hold is Hold.PAUSED:
        return scene.say("prompt.paused")
    if view.hold:
        return scene.say("prompt.empty" if view.deadline else "prompt.empty_for_ever", time=time)
    if view.question is Question.JOIN:
        seats = lines.count("seats", rules.seats - len(view.seats))
        key = "prompt.join_no_computers" if no_dictionary(rules.letters) else "prompt.join"
        key = "prompt.join_for_prizes" if scene.prize_ppm else key
        return scene.say(key, seats=seats, time=time)
    if view.question is Question.BUZZ:
        able = [seat for seat, legal in enumerate(view.legal) if legal]
        return scene.say("prompt.buzz", names=scene.listed(able, "or"))
    if view.question in (Question.VOTE, Question.LAST_ANSWERS):
        return scene.say(_KEYS[view.question], points=lines.number(view.rate), time=time)
    return ""


def grace(scene: Scene, seconds: int) -> str:
    """What to say in place of the prompt while the others wait for one player."""
    view = scene.view
    if view.hold is not Hold.EMPTY or all(s.computer or s.away or s.dropped for s in view.seats):
        return ""
    time = scene.catalogue.duration(seconds)
    return scene.say("grace.waiting", name=scene.called(view.control), time=time)


def team_invitation(lines: Catalogue, teams: int) -> str:
    colours = [lines.say(f"colour.{colour}") for colour in COLOURS[:teams]]
    choices = [lines.say("teams.choice", colour=colour) for colour in colours]
    return lines.say("teams.open", choices=lines.listed(choices, "or"))


@lru_cache(maxsize=256)
def _options(lines: Catalogue, rules: RuleSet, verbs: tuple[str, ...], wedges: int) -> str:
    price = lines.money(rules, rules.money.vowel_price)
    options = [
        lines[f"option.{verb}"][0].format(wedges=wedges, price=price)
        for verb in verbs
        if verb != "pass" and verb not in BY_VERB
    ]
    return lines.listed(options, "or")


def bonus_letters(scene: Scene) -> dict[str, str]:
    """What the winner must call, with an example that is itself allowed."""
    bonus = scene.rules.bonus
    if bonus is None:
        return {}
    alphabet = scene.rules.letters
    left = [c for c in alphabet.letters if c not in bonus.given]
    consonants = [c for c in left if c in alphabet.consonant_set][: bonus.consonants]
    vowels = [c for c in left if c in alphabet.vowel_set][: bonus.vowels]
    lines, counts = scene.catalogue, {"consonants": bonus.consonants, "vowels": bonus.vowels}
    return {
        "wanted": lines.listed([lines.count(kind, n) for kind, n in counts.items() if n]),
        "example": "".join(consonants + vowels),
        "given": " ".join(bonus.given),
    }


def warning_seconds(scene: Scene) -> int:
    """How long before the deadline to warn; 0 where nobody needs a warning."""
    view = scene.view
    if view.question is Question.JOIN:
        return min(60, view.seconds // 2)
    if view.hold or view.control is None or view.seats[view.control].computer:
        return 0
    return WARNING_SECONDS if view.seconds >= 2 * WARNING_SECONDS else view.seconds * 2 // 5


def warning(scene: Scene) -> str:
    seconds = warning_seconds(scene)
    if scene.view.control is None:
        return prompt(scene, seconds)
    return scene.say("prompt.warning", name=scene.called(scene.view.control), seconds=seconds)
