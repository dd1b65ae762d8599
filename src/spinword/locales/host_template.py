"""Writes host.pot afresh: `python -m spinword.locales.host_template`."""

from collections.abc import Iterator
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from spinword.errors import Problem
from spinword.game.state import COLOURS
from spinword.game.wedges import BUTTONS, LOOKS
from spinword.host.commands.account import in_public
from spinword.host.commands.table import COMMANDS
from spinword.host.people import computer_id, computer_name
from spinword.locales import FOLDER
from spinword.prizes.wallets import Why, wrong_network
from spinword.rule_files import SHIPPED, load_rules
from spinword.show.line_files import MEDIA, Medium, Plural, english
from spinword.show.translation import TEXT, context_of, counted_by, fields_to_translate, notes

_HEADER = r"""# What Spinword's host says.
#
# The context is the line's key. One that starts with screen: is for a page or a terminal, which
# have buttons, and one with discord: for a channel where nothing is typed.
# Each row of a text is a variant, and the host picks one. Give as many or as few as you like.
# Use any of the fields that a comment lists, in any order. Guess at nobody's gender.
# Leave !commands and /commands as they are. Leave a keyword, or a command with no prefix, in
# English too, between backticks: !top `week`. The host puts in their first names from words.po.
msgid ""
msgstr ""
"Project-Id-Version: Spinword\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def _comments(medium: Medium, key: str) -> Iterator[str]:
    if note := notes().lines.get(key) or notes().lines.get(key.partition(".")[0]):
        yield note
    if (field := counted_by(medium, key)) not in ("", "n"):
        yield f"The number in {{{field}}} picks the plural form."
    for each in sorted(fields_to_translate(medium, key)):
        if not (holds := notes().fields.get(each.strip("{}"))):
            raise Problem(f"`{key}` uses {each}: say what that holds in show/lines/notes.toml.")
        yield f"{each}: {holds}"


def _texts() -> Iterator[tuple[str, str]]:
    """What is written elsewhere than in the lines, and what it is."""
    for rules in map(load_rules, SHIPPED):
        yield rules.summary, f"The summary of the rule set {rules.name}."
        for text in rules.wheel.texts.values():
            yield text, "What a wedge gives, as the object of 'picks up'."
    for look in LOOKS:
        yield look.label, "A wedge's name. On a drawn wheel, up to 11 letters are easy to read."
        if look.short.isalpha():
            yield look.short, f"{look.label} on a terminal's small wheel: up to 3 letters."
        for moment in look.moments:
            yield moment.banner, "A banner in the terminal. Keep its fields."
    for button in BUTTONS:
        yield button.label, "On a button."
        yield button.short, "On a terminal's button: up to 14 characters."
    for name, command in COMMANDS.items():
        if name == command.name:
            yield command.help, f"What !{name} does."
            for argument in command.arguments:
                yield argument.name, "Stands for what is typed after a command."
                yield argument.help, f"What may be typed for {argument.name}."
    for why in (*map(str, Why), *(wrong_network(n, "bitcoin") for n in ("testnet", "regtest"))):
        yield why, "Why a wallet's address was refused, in private."
        yield in_public(why), "The same in public, where nobody is asked to type another."
    for seat in range(len(COLOURS)):
        name = computer_name(computer_id(seat, "easy"))
        yield name, "A computer player. Keep ' (bot)', which no person's name may hold."


def template() -> str:
    entries = Catalog()
    for medium in MEDIA:
        for key, variants in english(medium).items():
            if key == "help.prefix":
                continue
            forms = variants.forms if isinstance(variants, Plural) else [variants, variants]
            one, other = map("\n".join, forms)
            entries.add(
                (one, other) if counted_by(medium, key) else one,
                context=context_of(medium, key),
                auto_comments=list(_comments(medium, key)),
            )
    for text, note in _texts():
        entries.add(text, context=TEXT, auto_comments=[note])
    for entry in entries:
        entry.flags.clear()  # with which the usual tools would insist on every field
    write_po(written := BytesIO(), entries, width=100, omit_header=True)
    return _HEADER + written.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    (FOLDER / "host.pot").write_text(template(), "utf-8")
