"""The controls of an audience, a crowd, teams, the queue and a tournament.

Many people use these while the game moves on, so a new question does not make them stale.
"""

from spinword.frontends.discord.board import controls
from spinword.frontends.discord.board.controls import Control
from spinword.frontends.discord.commands.replies import Answer, saying
from spinword.frontends.discord.gatherings.panels import panels_of
from spinword.game.refusal import Reason, Refusal
from spinword.host.api.people import Person
from spinword.host.api.room import Room
from spinword.show.parsing import Command

# By a control's name, its command and what goes before its argument.
_OF_A_GAME = {
    "vote": ("vote", ""),
    "entry": ("guess", ""),
    "team": ("team", ""),
    "named": ("team", "name "),
    "teams": ("wheel", "teams "),
}
# Its command, and the states of a tournament in which that means what the button says.
_OF_A_TOURNAMENT = {
    "enter": ("join", ("sign-up",)),
    "withdraw": ("leave", ("sign-up",)),
    "draw": ("start", ("sign-up", "stopped")),
}
NAMES = {*_OF_A_GAME, *_OF_A_TOURNAMENT, "here", "along", "naming"}


def meaning(room: Room, person: Person, control: Control, entered: str) -> Command | Answer:
    """Raises `Refusal`."""
    panels, scene, seated = panels_of(room), room.scene, room.seat_of(person) is not None
    if control.name == "here":
        return Command("here")
    if control.name in _OF_A_TOURNAMENT:
        name, states = _OF_A_TOURNAMENT[control.name]
        if panels.tournament_state not in states:
            raise Refusal(Reason.STALE)
        if room.live and name != "join" and (panels.teams or (seated and name == "leave")):
            return saying(room.line("discord.after_this_game").text)
        return Command(name)
    if scene is None or scene.view.game != control.game:
        raise Refusal(Reason.STALE)
    if control.name == "along":
        if seated:
            return saying(room.line("audience.contestant").text)
        if not controls.guessable(scene):
            raise Refusal(Reason.NO_PUZZLE)
        return Answer(form=controls.guess_form(scene))
    if control.name == "naming":
        teams = panels.teams.teams if panels.teams else []
        if room.player_id(person) not in {each.player for team in teams for each in team.members}:
            return saying(room.line("teams.join_first").text)
        return Answer(form=controls.naming_form(scene))
    name, before = _OF_A_GAME[control.name]
    return Command(name, before + (entered or control.argument))
