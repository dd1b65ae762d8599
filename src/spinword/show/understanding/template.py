"""Writes locales/words.pot from english.toml: python -m spinword.show.understanding.template"""

import re
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from spinword.locales import FOLDER
from spinword.show.understanding.words import ENGLISH_LISTS, NOTHING, SOURCE

PATH = FOLDER / "words.pot"
_HEAD = f"""\
# What the host listens for. `python -m spinword.show.understanding.template` writes this file.
# Do not translate word for word: list what players of your language say, parted by commas.
# Case, accents and apostrophes do not matter. For a list that you have no use for, write {NOTHING}.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""
_NOTED = re.compile(r"^((?:#.*\n)*)(?:\[(\w+)\]|(\w+) =)", re.MULTILINE)


def template() -> str:
    """A list has the comments above it and above its table."""
    catalogue, table, of_table = Catalog(), "", ""
    for comment, heading, name in _NOTED.findall(SOURCE.read_text("utf-8")):
        note = " ".join(comment.replace("#", "").split())
        if heading:
            table, of_table = heading, note
        else:
            kind = f"{table}.{name}".removeprefix("lists.")
            notes = list(filter(None, (of_table, note)))
            catalogue.add(ENGLISH_LISTS[kind], context=kind, auto_comments=notes)
    write_po(written := BytesIO(), catalogue, width=100, omit_header=True)
    return _HEAD + written.getvalue().decode()


if __name__ == "__main__":
    PATH.write_text(template(), "utf-8")
