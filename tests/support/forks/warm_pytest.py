"""Importing this does the work that each of pytest's workers would begin with.

It imports nothing of the tests, as pytest has to do that to show the values in their assertions.
"""

import pkgutil
from importlib import import_module

import spinword
from spinword.solver.language import language_of
from spinword.solver.model import model_of

for library in (
    "alembic.autogenerate",
    "alembic.command",
    "httpcore",
    "hypothesis.strategies",
    "openpyxl",
    "playwright.sync_api",
    "pytest",
    "simcord",
    "trustme",
    "websockets.sync.client",
    "wordfreq",
):
    import_module(library)
for module in pkgutil.walk_packages(spinword.__path__, "spinword."):
    if not module.name.endswith("__main__") and ".migrations" not in module.name:
        import_module(module.name)
model_of(language_of("en"))
