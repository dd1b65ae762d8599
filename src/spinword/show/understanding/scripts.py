"""Letters typed in another script. Where there is doubt they are refused, which costs nothing."""

import re
from itertools import filterfalse

from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.alphabet import Alphabet
from spinword.text import script_of

# Latin, Cyrillic and Greek, in that order. These look alike and sound alike.
_SURE = "AАΑ aаα EЕΕ eеε IІΙ iіι KКΚ kкκ MМΜ mмμ OОΟ oоο TТΤ tтτ NΝ ZΖ ËЁ ëё ÏЇΪ ïїϊ JЈ jј"
# These only look alike: P might be meant for Р, or for П.
_SHAPES = "BВΒ CС cс HНΗ PРΡ pрρ XХΧ xхχ YУΥ yу vν SЅ sѕ"
_WORD = re.compile(r"[^\W\d_]+")


def letter_meant(character: str, alphabet: Alphabet) -> str:
    """As it is called, or "" if the alphabet has no sure match for it."""
    upper = alphabet.upper(character)
    if len(set(upper)) == 1 and (letter := alphabet.letter(upper[0])):  # ß is SS
        return letter
    return alphabet.called(_twin(character, _SURE, alphabet))


def in_own_script(text: str, alphabet: Alphabet, keep: str = "") -> str:
    """Among the alphabet's own letters, a look-alike is the letter whose shape it has."""
    if not (strays := set(strays_in(text, alphabet, keep))):
        return text
    mixed = bool(alphabet.letters_of(text))

    def mended(found: re.Match[str]) -> str:
        twins = f"{_SURE} {_SHAPES}" if mixed else _SURE
        letters = [_twin(c, twins, alphabet) if c in strays else c for c in found[0]]
        return "".join(letters) if all(letters) else found[0]

    return _WORD.sub(mended, text)


def strays_in(text: str, alphabet: Alphabet, keep: str = "") -> list[str]:
    """The letters that no answer in this alphabet can hold."""
    return [
        c
        for c in filterfalse(alphabet.letter, text)
        if c.isalpha() and c not in keep
        if not alphabet.letters_of(upper := alphabet.upper(c)) and upper not in keep
    ]


def refusal_of(stray: str, alphabet: Alphabet) -> Refusal:
    same = script_of(stray) == script_of(alphabet.letters[0])
    case = "outside" if same or stray.upper() == stray.lower() else "other_script"
    return Refusal(Reason.NOT_A_LETTER, stray.upper(), case=case)


def _twin(character: str, twins: str, alphabet: Alphabet) -> str:
    alike = next((group for group in twins.split() if character in group), "")
    return next(filter(alphabet.letter, alike), "")
