"""Finished games put straight into a league, for tests that need many and not their moves."""

import random

from spinword.clock import wall_clock
from spinword.game.state import Game, Seat, Terms
from spinword.rule_files import load_rules
from spinword.store import counters, league, names, players
from spinword.store.players import player_id


def id_of(connection, name):
    """The same as for `hosting.person(name)`."""
    return player_id(counters.secret(connection, random.SystemRandom()), "test", "net", name)


def enter(connection, community, prizes, rules="quick", at=None, computers=False, bonus=False):
    """`prizes` is by name, the winner first. The winner took two toss-ups."""
    seats = []
    for name in prizes:
        players.remember(connection, player := id_of(connection, name), f"test/net/{name}", name)
        names.give(connection, community, player, name)
        seats.append(Seat(player, toss_ups=0 if seats else 2))
    ending = {"winner": 0, "prizes": tuple(prizes.values()), "bonus_won": bonus}
    game = Game(1, load_rules(rules), "", Terms(), tuple(seats), had_computer=computers, **ending)
    league.add(connection, league.rows_for(community, game, at or wall_clock()))
