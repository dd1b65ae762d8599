"""Importing this does the work that every `spinword` process would begin with."""

from importlib import import_module

from benchmarks.crashing.forks import SERVER_MODULES
from spinword.frontends.web.language.templates import templates
from spinword.languages import load_language
from spinword.puzzles.standard_pack import standard_pack
from spinword.show.understanding.grammar import grammar_of

for module in (
    *SERVER_MODULES,
    "alembic.command",
    "spinword.frontends.terminal.plain",
    "spinword.store.db.poolers",
    "sqlalchemy.dialects.postgresql.psycopg",
    "tests.support.forks.workers",
):
    import_module(module)

for name in templates("en").list_templates():
    templates("en").get_template(name)
grammar_of(load_language("en").alphabet)
standard_pack(load_language("en").alphabet)
