"""Importing this does the work that every computer players' process would begin with."""

from importlib import import_module

from spinword.solver.language import language_of
from spinword.solver.model import model_of

import_module("spinword.bots.packing")
model_of(language_of("en"))
