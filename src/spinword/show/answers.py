"""What the host says when asked: the board, the score, the rules, help, and why not."""

from collections.abc import Iterable, Mapping

from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.alphabet import ENGLISH
from spinword.game.rules.schema import Round, RuleSet
from spinword.game.state import ANSWER_AWAITED, Question, Stage
from spinword.languages.dictionaries import Lack, no_dictionary
from spinword.show import formatting
from spinword.show.catalogue import Catalogue
from spinword.show.parsing import Command, CommandSpec
from spinword.show.prompts import bonus_letters, prompt
from spinword.show.scene import Line, Scene, keyed
from spinword.show.scores import standings

_NO_BOARD = (Question.JOIN, Question.DEAL, Question.ENVELOPE, Question.NOTHING)
_ABOUT_PRIZES = ("balance", "wallet", "verify", "stir")
_HOW = {  # the refusal that says what a move takes
    "spin": Reason.BAD_NUMBER,
    "call": Reason.NOT_A_LETTER,
    "buy": Reason.NOT_A_VOWEL,
    "pick": Reason.BAD_ENVELOPE,
}


def has_board(scene: Scene) -> bool:
    return scene.view.question not in _NO_BOARD


def board(scene: Scene, *, misses: bool = False, called: bool = False) -> str:
    view = scene.view
    text = scene.say("board.plain", category=view.category, board=formatting.spaced(view.board))
    if called and view.called:
        return scene.say("board.called", board=text, letters=in_order(scene, view.called))
    if misses and (missed := set(view.called) - set(scene.rules.letters.letters_of(view.board))):
        return scene.say("board.missed", board=text, letters=in_order(scene, missed))
    return text


def in_order(scene: Scene, letters: Iterable[str]) -> str:
    return " ".join(sorted(letters, key=scene.rules.letters.letters.find))


def where_we_are(scene: Scene | None, lines: Catalogue, now: int, *, scores: bool) -> Line:
    """To `!board` or `!score`. `scene` is the game in progress, if any."""
    if scene is None:
        return Line(lines.say("refusal.no_game"))
    view = scene.view
    ask = prompt(scene, max((view.deadline or now) - now, 0) // 1000)
    if view.stage is Stage.SIGN_UP:
        names = scene.listed(range(len(view.seats)))
        return Line(scene.say("score.signed_up", names=names) if names else "", ask=ask)
    if scores:
        return Line(standings(scene) if view.seats else scene.say("crowd.no_scores"))
    if has_board(scene):
        clue = view.clue and scene.say("board.clue", clue=view.clue)
        return Line(clue, board(scene, called=True), ask)
    return Line(scene.say("board.none"), ask=ask)


def help_with(
    topic: str,
    commands: Mapping[str, CommandSpec],
    scene: Scene | None,
    lines: Catalogue,
    rules: RuleSet,
    *,
    prizes: bool = False,
) -> str:
    prefix, lack = lines.say("help.prefix"), no_dictionary(rules.letters)
    if rules.for_points:
        commands = {name: c for name, c in commands.items() if c.name not in _ABOUT_PRIZES}
    if asked := commands.get(lines.english_name(topic.lower().strip(f"{prefix}!?. "))):
        if lack and asked.name == "start":
            return f"{lines.say('help.start_no_computers')} {no_computers(lack, lines)}"
        named = [(lines.text(each.name), each.required) for each in asked.arguments]
        usage = [lines.command(asked.name), *(n.upper() if must else f"[{n}]" for n, must in named)]
        told = [(" ".join(usage), asked.help)]
        if asked.topic != "move":  # whose arguments depend on the game, and a prompt explains
            told += [(lines.text(each.name), each.help) for each in asked.arguments]
        return " ".join(lines.say("help.command", usage=u, help=lines.text(h)) for u, h in told)
    when = "playing" if scene else "idle"
    listed = " ".join({lines.command(c.name): 0 for c in commands.values() if when in c.listed})
    case = "_for_prizes" if prizes else "_no_computers" if lack else ""
    if scene is None:
        return lines.say(f"help.idle{case}", commands=listed)
    if scene.rules.crowd:
        return scene.say("help.crowd")
    key = f"help.sign_up{case}" if scene.view.stage is Stage.SIGN_UP else "help.playing"
    return scene.say(key, wedges=len(scene.rules.wheel.wedges), commands=listed)


def no_computers(lack: Lack, lines: Catalogue) -> str:
    return why_not(Refusal(Reason.NO_COMPUTERS, case=lack), None, lines)


def rules_of(rules: RuleSet, lines: Catalogue) -> list[str]:
    summary = lines.say("rules.summary", rules=rules.name, summary=lines.text(rules.summary))
    summary = summary.rstrip()  # a rule file may have none
    if rules.crowd:
        scoring = lines.say("crowd.rules", points=lines.number(rules.crowd.tile_points))
        return [f"{summary} {scoring}"]
    price = lines.money(rules, rules.money.vowel_price)
    turns = [lines.say("rules.turn", price=price)]
    if rules.award:
        turns.append(lines.say("rules.award", money=lines.money(rules, rules.award)))
    if any(isinstance(segment, Round) and segment.final_spin_chance for segment in rules.segments):
        turns.append(lines.say("rules.final_spin"))
    prizes = [] if rules.for_points else exchange_rate(rules, lines)
    if rules.bonus:
        prizes.append(lines.say("rules.bonus"))
    return [" ".join([summary, *prizes]), " ".join(turns)]


def exchange_rate(rules: RuleSet, lines: Catalogue) -> list[str]:
    """How banked money becomes a prize."""
    hundred = lines.prize(rules, 100 * rules.prizes.sats_per_point)
    prizes = [lines.say("rules.prizes", money=lines.money(rules, 100), prize=hundred)]
    if rules.prizes.sats_per_point == 1 and rules.prizes.unit == "sats":
        prizes = [lines.say("rules.keep")]
    if rules.prizes.minimum:
        prizes.append(lines.say("rules.minimum", prize=lines.prize(rules, rules.prizes.minimum)))
    return prizes


def refused(name: str, refusal: Refusal, scene: Scene | None, lines: Catalogue) -> Line:
    return keyed(lines, "refusal.line", name=name, reason=why_not(refusal, scene, lines))


def why_not(refusal: Refusal, scene: Scene | None, lines: Catalogue) -> str:
    alphabet = scene.rules.letters if scene else ENGLISH
    fields: dict[str, object] = {
        "detail": refusal.detail,
        "first": alphabet.letters[0],
        "last": alphabet.letters[-1],
        "vowels": lines.listed(list(alphabet.vowels), "or"),
    }
    if refusal.reason is Reason.COOLING_DOWN:
        fields["detail"] = lines.duration(int(refusal.detail))
    if scene:
        bonus = scene.rules.bonus
        fields |= bonus_letters(scene) | {
            "control": scene.called(scene.view.control),
            "wedges": len(scene.rules.wheel.wedges),
            "price": scene.money(scene.rules.money.vowel_price),
            "labels": lines.listed(bonus.labels if bonus else (), "or"),
        }
    key = f"refusal.{refusal.reason}"
    special = f"{key}_{refusal.case or _case(refusal.reason, scene)}"
    return (scene or lines).say(special if special in lines else key, **fields)


def _case(reason: Reason, scene: Scene | None) -> str:
    """What the game shows to be untrue in a refusal's usual advice."""
    if scene is None:
        return ""
    view = scene.view
    if view.stage is Stage.SIGN_UP:
        return "sign_up"
    legal = () if view.control is None else view.legal[view.control]
    if reason is Reason.SPIN_FIRST and "spin" not in legal:
        return "no_spin"
    return "" if "buy" in legal else "no_vowel"


def moment(scene: Scene) -> tuple[int, int]:
    """One prompt, for counting hints. A toss-up asks again at every tile, and counts as one."""
    view = scene.view
    return view.game, -1 - view.segment if view.question is Question.BUZZ else view.prompt


def hint(name: str, meant: Command, scene: Scene) -> Line:
    """How to make the move that a line may have meant. It repeats no words of the player's."""
    view, verb, what = scene.view, meant.name, meant.argument
    legal = ("buzz",) if view.control is None else view.legal[view.control]
    command = scene.catalogue.command
    if verb not in legal:
        moves = scene.catalogue.listed(list(map(command, legal)), "or")
        text = scene.say("hint.unclear", commands=moves)
    elif verb == "solve":
        text = scene.say("hint.answer" if view.question in ANSWER_AWAITED else "hint.solve")
    elif verb == "letters":
        text = scene.say("hint.letters", **bonus_letters(scene))
    elif verb == "buy" and not what:
        text = scene.say("hint.vowel", vowel=scene.rules.letters.vowels[:2][-1])
    elif verb in _HOW and not what:
        return refused(name, Refusal(_HOW[verb]), scene, scene.catalogue)
    else:
        typed = f"{command(verb)} {what}" if verb in _HOW else command(verb)
        text = scene.say("hint.move", command=typed.strip())
    return keyed(scene.catalogue, "refusal.line", name=name, reason=text)
