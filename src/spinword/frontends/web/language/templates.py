"""The templates in one language, and the part of its catalogue that scripts need."""

import datetime as dt
import re
from functools import cache, lru_cache, partial
from pathlib import Path

from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from spinword.frontends.web.language import ENGLISH, offered, own_name, translate, way_back
from spinword.frontends.web.security.identity import MAX_NAME
from spinword.frontends.web.static_files import PREFIX
from spinword.locales import FOLDER, translations

WEB = Path(__file__).parents[1]
POT = FOLDER / "pages.pot"
_READ = re.compile(r"\.js$|^data$|^socket/")  # where the texts that a script shows come from
_COUNTS = range(200)  # a larger count takes the form of 100 plus its last two digits


@cache
def templates(language: str) -> Environment:
    """One for each language, since Jinja keeps what an imported template has worked out."""
    dates = "en_GB" if language == ENGLISH else language  # the day before the month
    made = Environment(
        loader=FileSystemLoader(WEB / "templates"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.policies["ext.i18n.trimmed"] = True
    made.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    made.install_gettext_translations(translations(language, "pages"), newstyle=True)  # type: ignore[attr-defined]
    made.filters.update(
        utc=lambda ms: dt.datetime.fromtimestamp(ms // 1000, dt.UTC),
        # Babel is slow, and a league's table has hundreds of numbers, most of them small.
        grouped=lru_cache(4096)(partial(format_decimal, locale=language)),
        listed=lambda items: format_list(list(items), locale=language),
        dated=lambda at, skeleton: format_skeleton(skeleton, at, at.tzinfo, locale=dates),
        weekday=lambda at: format_date(at, "cccc", dates),
        translate=translate,
        titled=lambda spec: translate(spec.title) if spec.owner else spec.title,
        own_name=cache(own_name),
    )
    made.globals.update(
        max_name=MAX_NAME,
        static=PREFIX,
        page_language=language,
        page_languages=offered(),
        way_back=way_back.get,
        catalogue=None if language == ENGLISH else _for_scripts(language),
    )
    return made


def _for_scripts(language: str) -> dict[str, object]:
    """The page's policy lets no script evaluate a plural rule, so the rule goes as a table."""
    known = translations(language, "pages")
    forms = [known.plural(count) for count in _COUNTS]
    samples = {form: count for count, form in enumerate(forms)}
    with POT.open("rb") as source:
        wanted = [m for m in read_po(source) if any(_READ.search(at) for at, _ in m.locations)]
    messages: dict[str, object] = {}
    for each in wanted:
        if not isinstance(each.id, str):
            one, many = each.id
            messages[one] = {form: known.ngettext(one, many, n) for form, n in samples.items()}
        elif each.context:
            messages[f"{each.context}\x04{each.id}"] = known.pgettext(each.context, each.id)
        else:
            messages[each.id] = known.gettext(each.id)
    return {"forms": forms, "messages": messages}
