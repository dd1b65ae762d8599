"""Questions that a room can answer from memory."""

from collections.abc import Mapping

from spinword.host.api.panels import Leaders, Tournament
from spinword.host.api.room import Reply
from spinword.host.commands.request import Request
from spinword.host.house_rules import HouseRules
from spinword.host.room.room import Room
from spinword.show import answers
from spinword.show.parsing import CommandSpec
from spinword.show.scene import Line, Scene


def _playing(room: Room) -> Scene | None:
    return room.scene if room.log.live else None


def kept_for_tournament(room: Room) -> bool:
    """So that `!wheel` opens nothing, and no game is on its way."""
    shown = room.announcer.panel(Tournament)
    return not room.log.live and shown is not None and shown.state in ("sign-up", "stopped")


def where_we_are(room: Room, name: str) -> Line:
    if kept_for_tournament(room):
        return room.announcer.line("refusal.no_game_tournament")
    scene, now = room.scene, room.log.now()
    lines = scene.catalogue if scene else room.announcer.catalogue
    leaders, table = room.announcer.panel(Leaders), room.log.live
    if name == "score" and table and table.game.rules.crowd and leaders and leaders.top:
        return Line(room.scoreboard.standings("crowd.leaders", leaders))
    return answers.where_we_are(scene if table else None, lines, now, scores=name == "score")


class Answers:
    def __init__(self, house_rules: HouseRules, commands: Mapping[str, CommandSpec]) -> None:
        self._house_rules, self._commands = house_rules, commands

    async def board(self, request: Request) -> Reply:
        return Reply([where_we_are(request.room, "board")])

    async def help(self, request: Request) -> Reply:
        scene, lines = _playing(request.room), request.room.announcer.catalogue
        if request.room.in_tournament and not scene and not request.argument:
            return request.reply("help.tournament")
        options = request.room.spec.options
        rules = scene.rules if scene else self._house_rules.usual(options)
        text = answers.help_with(
            request.argument, self._commands, scene, lines, rules, prizes=options.prizes
        )
        return Reply([Line(text)])

    async def rules(self, request: Request) -> Reply:
        room, scene = request.room, _playing(request.room)
        choices = self._house_rules.choices(room.spec.options)
        usual = scene.rules if scene else next(iter(choices.values()))
        rules = choices.get(request.keyword(choices), usual)
        return Reply(list(map(Line, answers.rules_of(rules, room.announcer.catalogue))))

    async def verify(self, request: Request) -> Reply:
        table, url = request.room.log.table, request.room.url
        if url:
            page = f"{url}/games/{table.game.number}" if table else f"{url}/games"
            where = request.text("account.verify_at", url=page)
        else:
            number = table.game.number if table else request.text("account.any_number")
            where = request.text("account.verify_ask", number=number)
        return request.reply("account.verify", where=where)
