"""The rule sets, languages and lines that rooms name, read from the settings' folder."""

from functools import cache, partial
from pathlib import Path

from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.schema import RuleSet
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.languages import in_language, load_language
from spinword.rule_files import SHIPPED, load_rules
from spinword.show.catalogue import Catalogue, load_catalogue, with_prefix


class HouseRules:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Read once, so that editing a rule file cannot break a running host.
        self.named = cache(partial(_load, folder))
        self.language = cache(partial(load_language, folder=folder))

    def usual(self, options: RoomOptions) -> RuleSet:
        return self.named(options.rules, options.language)

    def choices(self, options: RoomOptions) -> dict[str, RuleSet]:
        """By name, the room's own first. A prize room plays only what its operator listed."""
        usual = () if options.prizes else SHIPPED
        choices: dict[str, RuleSet] = {}
        for name in (options.rules, *(usual if options.more_rules is None else options.more_rules)):
            rules = self.named(name, options.language)
            choices.setdefault(rules.name.lower(), rules)
        return choices

    def chosen(self, options: RoomOptions, name: str) -> RuleSet:
        """With no name, the room's own. Raises `Refusal`."""
        choices = self.choices(options)
        if (rules := choices.get(name or next(iter(choices)))) is None:
            raise Refusal(Reason.UNKNOWN_RULES, ", ".join(choices))
        return rules

    def catalogue(self, spec: RoomSpec) -> Catalogue:
        overrides = self._folder / spec.options.lines if spec.options.lines else None
        language = self.language(spec.options.language).code
        lines = load_catalogue(
            screen=not spec.chat, overrides=overrides, language=language, folder=self._folder
        )
        if spec.options.prefix == "!":
            return lines
        from spinword.host.commands.table import COMMANDS  # whose handlers import this module

        return with_prefix(lines, spec.options.prefix, frozenset(COMMANDS))


def _load(folder: Path, name: str, language: str = "en") -> RuleSet:
    return in_language(load_rules(name, folder), load_language(language, folder))
