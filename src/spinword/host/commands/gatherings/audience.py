"""`!guess` and `!vote`, and opening a crowd's game."""

from collections.abc import Awaitable

from msgspec.structs import replace

from spinword.game.refusal import Refusal
from spinword.game.rules.schema import MOST_PUZZLES, Crowd, RuleSet
from spinword.host.api.panels import Leaders
from spinword.host.api.room import Reply
from spinword.host.audience.entering import AlreadyCalled
from spinword.host.commands.answers import where_we_are
from spinword.host.commands.request import Request
from spinword.host.lobby.sign_up import SignUp
from spinword.show.understanding.arguments import Typed
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import entries

_ENDLESS = ("all", "endless")


def crowd_of(request: Request) -> Crowd | None:
    return table.game.rules.crowd if (table := request.room.log.live) else None


class Audience:
    """In a crowd's game the host answers no one singly, unless nobody else can see it."""

    def __init__(self, database: Database, sign_up: SignUp) -> None:
        self._database, self._sign_up = database, sign_up

    async def open(self, request: Request, rules: RuleSet, length: str) -> Reply | None:
        """Only whoever runs the room can take it over for longer than the rule set says."""
        assert rules.crowd
        if length:
            endless = request.keyword(_ENDLESS, length) in _ENDLESS
            puzzles = int(length) if length.isdecimal() else MOST_PUZZLES if endless else 0
            if not 1 <= puzzles <= MOST_PUZZLES:
                return request.refuse("crowd.usage", most=MOST_PUZZLES)
            if puzzles > rules.crowd.puzzles:
                request.check_operator()
            rules = replace(rules, segments=(replace(rules.crowd, puzzles=puzzles),))
        await self._sign_up.admit(request.room, request.person)
        await self._sign_up.open_game(request.room, rules, empty=True)
        return None

    async def no_seats(self, request: Request) -> Reply:
        return request.refuse("crowd.no_seats")

    wheel = join = start = back = no_seats

    async def vote(self, request: Request) -> Reply | None:
        if crowd_of(request) is None:
            return request.refuse("crowd.no_vote")
        return await _quietly(request, self._vote(request))

    async def _vote(self, request: Request) -> Reply:
        entering = request.room.entering
        table, board = entering.in_play()
        letter = Typed(request.argument, board.pattern, table.game.rules).letter()
        if len(letter) != 1:
            return request.refuse("crowd.not_a_letter")
        try:
            counts = await entering.vote(request.person, letter, confirm=request.private)
        except AlreadyCalled:
            return request.refuse("crowd.called", letter=letter)
        if not counts:
            return request.refuse("crowd.late", letter=letter)
        return request.reply("crowd.your_vote", letter=letter)

    async def guess(self, request: Request) -> Reply | None:
        if (rules := crowd_of(request)) is None:
            return await self._play_along(request)
        return await _quietly(request, self._answer(request, rules))

    async def _answer(self, request: Request, rules: Crowd) -> Reply:
        entering = request.room.entering
        table, board = entering.in_play()
        if entering.has_solved(request.player):
            return request.refuse("crowd.solved_already")
        if not (answer := Typed(request.argument, board.pattern, table.game.rules).fitting()):
            return request.refuse("audience.no_fit")
        if seconds := entering.pause_left(request.player):
            return request.refuse("crowd.wait", time=request.lines.duration(seconds))
        if points := await entering.answer(request.person, answer, rules, confirm=request.private):
            return request.reply("crowd.right", points=request.lines.number(points))
        return request.reply("crowd.wrong", time=request.lines.duration(rules.pause_seconds))

    async def _play_along(self, request: Request) -> Reply:
        """The reply goes by the public board alone, so it is the same for a wrong guess."""
        room = request.room
        if not request.private:
            if room.spec.by_video and not room.url:  # a stream's chat has nowhere private
                return request.refuse("audience.nowhere")
            key = "audience.on_the_page" if room.url and room.spec.chat else "audience.in_private"
            return request.refuse(key, url=room.url)
        table, board = room.entering.in_play()
        if room.seat_of(request.person) is not None:
            return request.refuse("audience.contestant")
        if not board.hidden_tiles:
            return request.refuse("audience.all_showing")
        if not (answer := Typed(request.argument, board.pattern, table.game.rules).fitting()):
            return request.refuse("audience.no_fit")
        worth = await room.entering.play_along(request.person, answer)
        return request.reply_privately("audience.noted", points=request.lines.number(worth))

    async def score(self, request: Request) -> Reply:
        """With the speaker's own points, if they have any."""
        line = where_we_are(request.room, "score")
        leaders, read = request.room.announcer.panel(Leaders), self._database.reading
        if leaders and (own := await read(brief(entries.points_of), leaders.game, request.player)):
            name, points = request.person.shown_name, request.lines.number(own)
            yours = request.room.announcer.line("crowd.own", name=name, points=points)
            line = replace(yours, story=f"{line.story} {yours.story}", ask=line.ask)
        return Reply([line])


async def _quietly(request: Request, answering: Awaitable[Reply]) -> Reply:
    if request.private:
        return await answering
    try:
        return Reply([], (await answering).refusal)
    except Refusal as refusal:
        return Reply([], refusal.reason)
