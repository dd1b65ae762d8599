"""A tournament in text, ready to send."""

from spinword.frontends.discord import words
from spinword.host.api.panels import Entrant, Heat, Tournament
from spinword.show.catalogue import Catalogue

_NAMED = 20


def lines(tournament: Tournament, said: Catalogue) -> list[str]:
    rounds = _rounds(tournament, said)
    return [_title(tournament, said), *(line for each in rounds for line in each)]


def in_one_message(tournament: Tournament, said: Catalogue) -> str:
    """Where it is too long, earlier rounds give way, and then the latest round's last heats."""
    shown = lines(tournament, said)
    if words.fitting(shown) < len(shown):
        shown, more = [shown[0], *_rounds(tournament, said)[-1]], said.say("bracket.more")
        shown = [*shown[: words.fitting(shown, words.MAX_MESSAGE - words.size(more))], more]
    return "\n".join(shown)


def is_of(text: str, tournament: Tournament, said: Catalogue) -> bool:
    return text.startswith(_name(tournament, said))


def _name(tournament: Tournament, said: Catalogue) -> str:
    return _bold(said.say("bracket.title", rules=tournament.rules))


def _title(tournament: Tournament, said: Catalogue) -> str:
    names = [each.name for each in tournament.entrants]
    if tournament.champion:
        news = said.say("bracket.champion", name=tournament.champion.name)
    elif tournament.state == "sign-up":
        key = "bracket.entered" if names else "bracket.nobody"
        news = said.say(key, n=len(names), names=said.some_of(names, _NAMED))
    else:
        news = said.say(f"bracket.{tournament.state}", players=said.count("players", len(names)))
    title = f"{_name(tournament, said)} {words.plain(news)}"
    if tournament.state == "sign-up" and tournament.deadline:
        title += " " + said.say("bracket.draw", when=words.when(tournament.deadline // 1000))
    return title


def _rounds(tournament: Tournament, said: Catalogue) -> list[list[str]]:
    return [
        [
            _bold(said.say("bracket.round", round=number)),
            *(_heat(said.say("bracket.heat", number=n), h, said) for n, h in enumerate(heats, 1)),
        ]
        if len(heats) > 1
        else [_heat(_bold(said.say("bracket.final")), heat, said) for heat in heats]
        for number, heats in enumerate(tournament.rounds, 1)
    ]


def _bold(text: str) -> str:
    return f"**{words.plain(text)}**"


def _heat(title: str, heat: Heat, said: Catalogue) -> str:
    if heat.state in ("called", "playing"):
        title = said.say(f"bracket.{heat.state}", heading=title)
    return f"{title}: {', '.join(_entrant(each, said) for each in heat.entrants)}"


def _entrant(entrant: Entrant, said: Catalogue) -> str:
    text = words.plain(entrant.name)
    if entrant.total is not None:
        text += f" {said.number(entrant.total)}"
    return said.say(f"bracket.{entrant.outcome}", name=text) if entrant.outcome else text
