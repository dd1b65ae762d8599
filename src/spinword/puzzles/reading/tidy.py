"""Turns typed text into a clean answer or category, or says why it cannot be one."""

import html
import re
import unicodedata
from functools import cache
from string import ascii_uppercase

from spinword.game.puzzle import MAX_CLUE
from spinword.game.rules.alphabet import ENGLISH, Alphabet
from spinword.puzzles.reading.limits import MAX_ANSWER, MAX_CATEGORY
from spinword.puzzles.reading.reasons import Reason, reason
from spinword.text import script_of

Cleaned = tuple[str, Reason | None]  # the text, or the reason to reject it

_LONG_ANSWER = reason("long_answer", limit=MAX_ANSWER)

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼʻ´`", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {"…": "..."}
    | dict.fromkeys("\ufe0e\ufe0f", "")
)
# Left in lists that were copied from web pages.
_TAG = re.compile(r"</?(b|i|u|em|strong|span|br ?/?)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(amp|quot|apos|nbsp|[lr][sd]quo|[nm]dash|#\d{2,4}|#x27);")
# UTF-8 read as Windows text: a lead byte, then one from 0x80 to 0xBF.
_TAIL = "\xa0-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_GARBLED = re.compile(
    f"[ÂÃ][{_TAIL}]|[âï][{_TAIL}]{{2}}|â€|ðŸ|[ÄÅ][\xa1-\xaa\xac-\xb3\xb5-\xba\xbc-\xbf‚„†‡™›]"
    "|‚Ä[ôòúùìî]|√[©â°±º]"  # the same, read as Mac text
    r"|[\ufffd\x1b\x80-\x84\x86-\x9f\ud800-\udfff\ue000-\uf8ff]"
)
_JOINING_UNDERSCORE = re.compile(r"(?<=[^_ ])_(?=[^_ ])")
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!)")
_MARKUP = re.compile(
    r"""<[A-Z/!]|[A-Z"/]>|&(#\w+|[A-Z]{2,8});|\\|(?<!\w)\*\*\w.*\*\*|\[/\w+\]|\{\{.*\}\}|\w\[\d+\]"""
    r"|%20|HTTPS?://"
)
_TAG_REMNANT = re.compile(r"</|^\w{1,6}>")  # a category is only shown, so it may hold more
_SYMBOL_IN_WORD = re.compile(r"[A-Z][¡-©¬®-³¶¸¹¼-¿×÷†‡‰ˆ˜™]+[A-Z]")
_LETTER = re.compile("[A-Z]")
_BLOCK = re.compile(r"</?(div|p|ul|ol|li)>", re.IGNORECASE)
# Invisible, but without it one picture falls apart into two.
_EMOJI = "[\u2190-\u2bff\U0001f300-\U0001faff]"
_EMOJI_JOINT = re.compile(f"(?<={_EMOJI})\ufe0f?\u200d(?={_EMOJI})")
_WORD = re.compile(r"[^\W\d_]+")
# Latin letters that are typed by mistake, since they look the same as the script's own.
_LOOK_ALIKES = {
    "CYRILLIC": str.maketrans("ABCEHIKMOPTXYËÏaceiopxyëï", "АВСЕНІКМОРТХУЁЇасеіорхуёї"),
    "GREEK": str.maketrans("ABEHIKMNOPTXYZovó", "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖονό"),
}


def tidy(text: str) -> str:
    """NFC, single spaces, straight quotes, plain hyphens and nothing invisible."""
    if "<" in text:
        text = _TAG.sub(lambda found: " " if "br" in found[0].lower() else "", text)
    if "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    if not text.isprintable():
        text = "".join(
            c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf")
        )
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFC", unicodedata.normalize("NFC", text).translate(_PLAIN))
    return " ".join(text.split())


def clean_answer(text: str, alphabet: Alphabet = ENGLISH) -> Cleaned:
    if len(text := text.strip()) > 10 * MAX_ANSWER:
        return "", _LONG_ANSWER
    if is_garbled(text):
        return "", reason("garbled")
    answer = alphabet.upper(_in_own_script(tidy(text), alphabet))
    if not answer:
        return "", reason("empty")
    if _SPREADSHEET_ERROR.fullmatch(answer):
        return "", reason("spreadsheet_error")
    if markup := _MARKUP.search(answer):
        return "", reason("markup", text=printable(markup[0], 20))
    if answer.isascii() and _has_a_to_z(alphabet):
        has_letters = bool(_LETTER.search(answer))
    else:
        if _GARBLED.search(answer):  # as when garbled text was later put in lower case
            return "", reason("garbled")
        if _SYMBOL_IN_WORD.search(answer):
            return "", reason("symbol")
        answer = tidy(answer)  # upper case can decompose a letter
        has_letters = any(map(alphabet.letter, answer))
        if strange := [c for c in dict.fromkeys(answer) if c.isalpha() and not alphabet.letter(c)]:
            return "", _uncallable(strange[:5], alphabet, mixed=has_letters)
    if not has_letters:
        return "", reason("no_letters")
    if "_" in answer and "_" in (answer := _JOINING_UNDERSCORE.sub(" ", answer)):
        return "", reason("blank")
    return ("", _LONG_ANSWER) if len(answer) > MAX_ANSWER else (answer, None)


@cache
def _has_a_to_z(alphabet: Alphabet) -> bool:
    return all(map(alphabet.letter, ascii_uppercase))


def _in_own_script(text: str, alphabet: Alphabet) -> str:
    """Without Latin look-alikes in Cyrillic or Greek words, or a dictionary's stress marks."""
    if not (alike := _LOOK_ALIKES.get(script := script_of(alphabet.letters[0]))):
        return text

    def mend(word: re.Match[str]) -> str:
        mended = word[0].translate(alike)
        own = script in map(script_of, word[0]) and all(map(alphabet.letter, mended))
        return mended if own else word[0]

    return _WORD.sub(mend, text.replace("\u0301", ""))


def _uncallable(strange: list[str], alphabet: Alphabet, *, mixed: bool) -> Reason:
    first, letters = strange[0], " ".join(strange)
    if unicodedata.bidirectional(first) in ("R", "AL"):
        return reason("right_to_left")
    if unicodedata.category(first) == "Lo" and first not in "ªº":
        return reason("no_tiles")
    script = script_of(first)
    if mixed and script in ("LATIN", *_LOOK_ALIKES) and script != script_of(alphabet.letters[0]):
        return reason("mixed_scripts", letters=letters, script=script.title())
    return reason("letters", letters=letters)


def clean_category(text: str) -> Cleaned:
    """A category may be empty."""
    if is_garbled(text[: 10 * MAX_CATEGORY]):
        return "", reason("garbled_category")
    if len(text := text.strip()) > 10 * MAX_CATEGORY or len(text := tidy(text)) > MAX_CATEGORY:
        return "", reason("long_category", limit=MAX_CATEGORY)
    if _TAG_REMNANT.search(text):
        return "", reason("markup_in_category")
    return text, None


def clean_clue(text: str) -> Cleaned:
    """A clue may be empty."""
    if is_garbled(text[: 10 * MAX_CLUE]):
        return "", reason("garbled_clue")
    if len(text := text.strip()) <= 10 * MAX_CLUE:
        parts = _EMOJI_JOINT.split(_BLOCK.sub(" ", text))
        text = "\u200d".join(map(tidy, parts))
    return ("", reason("long_clue", limit=MAX_CLUE)) if len(text) > MAX_CLUE else (text, None)


def is_garbled(text: str) -> bool:
    if _GARBLED.search(text):
        return True
    # Normalising a pile of accents takes the square of its height.
    return not text.isascii() and sum(map(bool, map(unicodedata.combining, text))) > MAX_ANSWER // 2


def printable(text: str, limit: int = 120) -> str:
    """One short line that cannot steer a terminal."""
    shown = " ".join(text[: 4 * limit].split())
    if not shown.isprintable():
        shown = "".join(c if c.isprintable() else "\ufffd" for c in shown)
    return shown if len(shown) <= limit else f"{shown[: limit - 3]}..."
