"""Reading out the scores."""

from spinword.game.state import COLOURS
from spinword.show.scene import Scene


def standings(scene: Scene) -> str:
    return scene.say("score.line", scores=scores(scene))


def scores(scene: Scene) -> str:
    """Highest first. Each has their colour, since a chat has no podiums to look at."""
    entries = []
    for index, seat in sorted(enumerate(scene.view.seats), key=lambda entry: -entry[1].banked):
        name, colour = scene.name(index), scene.say(f"colour.{COLOURS[index]}")
        team = scene.say(f"teams.{COLOURS[index]}")
        is_colour = name == team or name.casefold() == colour.casefold()
        notes = [] if is_colour or scene.view.phones else [colour]
        if seat.round_money:
            notes.append(scene.say("score.round", money=scene.money(seat.round_money)))
        if seat.prize:
            notes.append(scene.catalogue.text(scene.rules.wheel.prize_name))
        if seat.free_spin:
            notes.append(scene.say("score.free_spin"))
        if seat.away:
            notes.append(scene.say("score.away"))
        key, money = "score.noted" if notes else "score.entry", scene.money(seat.banked)
        entries.append(scene.say(key, name=name, money=money, notes=", ".join(notes)))
    return ", ".join(entries)
