"""From any line to a command, a hint or nothing. A false move is far worse than a hint."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from spinword.game.rules.alphabet import ENGLISH, Alphabet
from spinword.game.state import ANSWER_AWAITED, Question
from spinword.show.parsing import MAX_ARGUMENT, Command, CommandSpec, split, tidied
from spinword.show.scene import Scene
from spinword.show.understanding.fit import HOST_NAME, Fit, fit_of, is_talk
from spinword.show.understanding.grammar import Grammar, grammar_of
from spinword.show.understanding.words import Words, words_in

_UNCLEAR = Command("help", unsure=True)
_LONE_LETTER = re.compile(r"([^\W\d_])\1*[.!?]*", re.IGNORECASE)


def meaning(
    line: str,
    commands: Mapping[str, CommandSpec],
    scene: Scene | None = None,
    seat: int | None = None,
    *,
    prefix: str = "!",
    host_name: str = "",
    alphabet: Alphabet = ENGLISH,
) -> Command | None:
    """None is chat, or another bot's command.

    `seat` is the speaker's, in a game in progress. `alphabet` is the room's, for want of a scene.
    """
    whole, heard = tidied(line), words_in(scene.rules.letters if scene else alphabet)
    text = _address(host_name, heard).sub("", whole)
    addressed = text != whole
    if command := command_named(text, commands, heard, prefix):
        contestant = command.name == "guess" and seat is not None
        return Command("solve", command.argument) if contestant else command
    too_long = len(text) > MAX_ARGUMENT
    if scene and scene.rules.crowd and not too_long and (found := _in_a_crowd(text, scene)):
        return found
    if scene is None or seat is None or not scene.view.legal[seat] or too_long:
        return _asked_of_host(text, commands, heard) if addressed else None
    if typed := split(text, prefix):
        return _mistyped(*typed, scene)
    if addressed and (fit := _fit(whole, scene)).exact and fit.answer == whole:
        # The puzzle itself may begin with the host's name, unless the rest fits as well.
        text = text if _fit(text, scene).off == 0 or not fit.showing else whole
    if addressed and (command := _asked_of_host(text, commands, heard)):
        return command
    found = _in_own_words(text, scene)
    return _UNCLEAR if found is None and addressed and not is_talk(text, heard.alphabet) else found


def command_named(
    text: str, commands: Mapping[str, CommandSpec], heard: Words, prefix: str = "!"
) -> Command | None:
    """By its English name, or by one of the language's."""
    if not (typed := split(tidied(text), prefix)):
        return None
    name, argument = typed
    if not (spec := commands.get(name) or _spec(name, commands, heard)):
        return None
    if spec.name == "help" and (topic := _spec(argument, commands, heard)):
        return Command("help", topic.name)
    return Command(spec.name, argument)


def _spec(name: str, commands: Mapping[str, CommandSpec], heard: Words) -> CommandSpec | None:
    word = heard.of(name).strip()
    return commands.get(word) or commands.get(heard.commands.get(word, ""))


def _fit(text: str, scene: Scene) -> Fit:
    return fit_of(text, scene.view.board, scene.rules.letters)


def _grammar(scene: Scene) -> Grammar:
    return grammar_of(scene.rules.letters)


@lru_cache(maxsize=128)
def _opening(verb: str, heard: Words) -> re.Pattern[str]:
    before = f"(?>{heard.any_of('fillers', 'requests', 'joiners')}){{0,6}}"
    return re.compile((before if verb == "solve" else "") + heard.any_of(verb))


def _in_a_crowd(text: str, scene: Scene) -> Command | None:
    """Thousands may be talking, so a try has to fit the board word for word."""
    if scene.view.question not in (Question.VOTE, Question.LAST_ANSWERS):
        return None
    alphabet = scene.rules.letters
    if letter := alphabet.typed and alphabet.called(text.rstrip(".!?")):
        return Command("vote", letter)
    if lone := _LONE_LETTER.fullmatch(text):
        return Command("vote", lone[1])
    if len(text) < sum(map(str.isalnum, scene.view.board)):
        return None
    fit = _fit(text, scene)
    fits = (fit.exact or (fit.off == 0 and fit.telling)) and fit.convinces(scene.view.called)
    return Command("guess", fit.answer) if fits and not fit.talk else None


@lru_cache(maxsize=64)
def _address(host_name: str, heard: Words) -> re.Pattern[str]:
    names = "|".join(re.escape(name) for name in (host_name, HOST_NAME) if name)
    before = rf"(?:{heard.any_of('greetings')})?@?(?:{names})(?:\s*[:,;>]\s*|\s+)"
    return re.compile(rf"(?i)^{before}|,?\s+@?(?:{names})[.!?]*$")


def _asked_of_host(text: str, commands: Mapping[str, CommandSpec], heard: Words) -> Command | None:
    """After the host's name, anyone may ask a question or for a seat in one word."""
    spec = _spec(text, commands, heard)
    return Command(spec.name) if spec and (spec.topic == "answer" or spec.name == "join") else None


def _in_own_words(text: str, scene: Scene) -> Command | None:
    heard = words_in(scene.rules.letters)
    question, words = scene.view.question, heard.of(text)
    if not words or words.startswith("@"):
        return None
    if {"solve", "buzz"}.isdisjoint(_offered(scene)):
        return _choice(text, words, scene)
    fit = _fit(text, scene)
    if question is Question.BUZZ:
        return _buzz(text, words, fit, scene)
    if question in ANSWER_AWAITED:
        return _awaited_answer(text, words, fit, scene)
    move = _move(text, words, scene)
    if fit.exact and fit.showing and (fit.telling or not move):
        return Command("solve", fit.answer, unsure=fit.talk or not fit.convinces(scene.view.called))
    if move:
        return move
    if fit.near and not fit.talk and (fit.telling or _opening("solve", heard).match(words)):
        return Command("solve", fit.answer, unsure=True)
    return None


def _offered(scene: Scene) -> tuple[str, ...]:
    """With a turn's usual moves even when barred, so that the refusal can say why."""
    view = scene.view
    if view.control is None:
        return ("buzz",)
    legal = view.legal[view.control]
    if view.question is Question.ACTION or "spin" in legal:
        return (*legal, "spin", "buy", "solve")
    return (*legal, "buy", "solve") if "call" in legal else legal


def _buzz(text: str, words: str, fit: Fit, scene: Scene) -> Command | None:
    if command := _verb_alone(text, words, scene, ("buzz",)):
        return command
    buzzed = _opening("buzz", words_in(scene.rules.letters)).match(words)
    if fit.near and not fit.talk and buzzed and fit.answer != text:
        return Command("buzz", fit.answer, unsure=not fit.exact)
    return Command("buzz", unsure=True) if fit.exact and fit.showing and not fit.talk else None


def _awaited_answer(text: str, words: str, fit: Fit, scene: Scene) -> Command | None:
    command = _verb_alone(text, words, scene, ("pass", "solve", "buzz"))
    if command and not (fit.off == 0 and fit.telling):
        return command if command.name == "pass" else None
    if fit.talk or (is_talk(text, scene.rules.letters) and fit.off):
        return Command("solve", unsure=True) if fit.exact else None
    return Command("solve", fit.answer, unsure=not (fit.near and fit.convinces(scene.view.called)))


def _verb_alone(text: str, words: str, scene: Scene, verbs: tuple[str, ...]) -> Command | None:
    """With a question mark it may be a question, and only a buzz or a spin is worth the risk."""
    if not (phrase := _grammar(scene).verb_phrase(words)) or phrase.verb not in verbs:
        return None
    wondering = phrase.doubtful or ("?" in text and phrase.verb not in ("buzz", "spin"))
    return Command(phrase.verb, unsure=wondering or phrase.verb in ("buy", "call"))


def _move(text: str, words: str, scene: Scene) -> Command | None:
    offered, grammar = _offered(scene), _grammar(scene)
    if (phrase := grammar.number_phrase(words)) and ("spin" in offered or phrase.verb == "spin"):
        on_wheel = 1 <= int(phrase.what) <= len(scene.view.wheel)
        if phrase.verb == "spin" or on_wheel:
            return Command("spin", phrase.what, unsure=phrase.doubtful)
        return Command("spin", unsure=True)
    if (phrase := grammar.letter_phrase(words)) and len(phrase.what) == 1:
        heard = grammar.words
        if heard.translated and "?" in text and words in heard["chatty_letters"]:
            phrase = replace(phrase, doubtful=True)  # "¿y?" is "well?"
        if phrase.verb == "buy" or "call" in offered:
            return Command(phrase.verb or "call", phrase.what, unsure=phrase.doubtful)
        alone = words == f"{heard.alphabet.lower(phrase.what)} "
        if phrase.doubtful and not phrase.asked and not alone:
            return None
        verb = "buy" if phrase.what in heard.alphabet.vowel_set else "call"
        return Command(verb, phrase.what, unsure=phrase.doubtful or not phrase.asked)
    return _verb_alone(text, words, scene, offered)


def _choice(text: str, words: str, scene: Scene) -> Command | None:
    question, bonus, grammar = scene.view.question, scene.rules.bonus, _grammar(scene)
    if bonus and question is Question.ENVELOPE and (phrase := grammar.letter_phrase(words)):
        if phrase.what.removesuffix("1") in bonus.labels or phrase.asked:
            return Command("pick", phrase.what, unsure=phrase.doubtful)
        return Command("pick", unsure=True)
    if command := _verb_alone(text, words, scene, _offered(scene)):
        return command
    if bonus and question is Question.BONUS_LETTERS:
        if phrase := grammar.letters_phrase(words, bonus.consonants + bonus.vowels):
            return Command("letters", phrase.what, unsure=phrase.doubtful)
        if grammar.letter_phrase(words):
            return Command("letters", unsure=True)
    return None


def _mistyped(name: str, argument: str, scene: Scene) -> Command | None:
    """Another bot's command may be one slip from ours, so what follows has to suit ours too."""
    grammar, offered = _grammar(scene), _offered(scene)
    heard = grammar.words
    names = [(verb, verb) for verb in offered] + sorted(heard.commands.items())
    slipped = (verb for each, verb in names if verb in offered and _one_slip(name, each))
    verb = next(slipped, None)
    if verb is None:
        found = _in_own_words(f"{name} {argument}".strip(), scene)
        if found and found.name in ("solve", "buzz") and found.argument:
            return found if _fit(found.argument, scene).exact else None
        return found and replace(found, unsure=found.unsure or not argument)
    if not argument:
        return Command(verb, unsure=verb not in ("spin", "solve", "buzz"))
    if verb in ("solve", "buzz"):
        return Command(verb, argument, unsure=not _fit(argument, scene).near)
    if verb == "spin":
        suits = bool(grammar.number_in(argument)) and not argument[0].isalpha()
        suits |= grammar.number_phrase(heard.of(argument)) is not None
    elif verb == "letters":
        suits = True
    else:
        suits = verb in ("call", "buy", "pick") and bool(grammar.letter_phrase(heard.of(argument)))
    return Command(verb, argument) if suits else None


def _one_slip(typed: str, word: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    at = next((n for n, pair in enumerate(zip(typed, word, strict=False)) if len({*pair}) > 1), -1)
    if at < 0:
        return abs(len(typed) - len(word)) == 1
    typed, word = typed[at:], word[at:]
    swapped = typed[1::-1] + typed[2:]
    return word in (swapped, typed[1:]) or word[1:] in (typed, typed[1:])
