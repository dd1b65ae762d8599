"""Text from outside: read from a file, or made safe for one line of a chat, page or terminal."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from spinword.errors import Problem

MAX_FILE_BYTES = 1_000_000
_JOINER, _EMOJI = "\u200d", "[\u2190-\u2bff\ufe0f\U0001f300-\U0001faff]"
_BETWEEN_EMOJI = re.compile(f"(?<={_EMOJI}){_JOINER}(?={_EMOJI})")


def read_text(path: Path, code_page: str = "cp1252") -> str:
    """A small file that someone edited, in whichever encoding their editor chose."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Problem(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise Problem(f"{path} is over the limit of 1 MB for this kind of file.")
    encoding = encoding_of(data, code_page)
    if not encoding or "\0" in (text := data.decode(encoding)):
        raise Problem(f"{path} is not text: save it as UTF-8.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, code_page: str) -> str | None:
    """UTF-8, UTF-16 or else the code page, if all of the data is in one of them."""
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    # Sampling next to nothing turns off the scoring of "mess", which refuses or misreads short
    # files full of curly quotes and symbols.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", code_page],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else match.encoding


def one_line(text: str) -> str:
    """Single-spaced, without control, direction or invisible characters."""
    spaced = " ".join(text.split())
    if spaced.isascii() and spaced.isprintable():
        return spaced
    visible = "".join(c for c in unicodedata.normalize("NFC", spaced) if c.isprintable())
    return " ".join(visible.split())


def own_line(text: str) -> str:
    """As `one_line`, for what the host says, where a joined emoji stays whole."""
    return _JOINER.join(map(one_line, _BETWEEN_EMOJI.split(text)))


@lru_cache(maxsize=1024)
def script_of(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def is_title(text: str, most: int) -> bool:
    """Fit to name a team or a season, which the host says aloud: no link, command or mention."""
    return len(text) <= most and bool(re.fullmatch(r"[^\W_](?:[^\W_]|[ '&-])*", text))


def excerpt(text: str, most: int = 200) -> str:
    """For quoting in a message, which has to stay one readable line."""
    line = one_line(text)
    return line if len(line) <= most else f"{line[:most]}…"
