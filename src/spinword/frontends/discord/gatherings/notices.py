"""The messages that need no game: a tournament's, and the call to those who are next."""

from collections.abc import Iterable

import discord
from discord import ButtonStyle, ui

from spinword.frontends.discord import words
from spinword.frontends.discord.board.controls import Control, laid_out
from spinword.frontends.discord.board.leftovers import Leftovers
from spinword.frontends.discord.gatherings import bracket
from spinword.frontends.discord.gatherings.panels import Panels
from spinword.frontends.discord.gatherings.side_message import SideMessage
from spinword.frontends.discord.people import RecentPeople
from spinword.host.api.panels import Tournament
from spinword.show.catalogue import Catalogue

_BUTTONS = {
    "sign-up": (
        ("enter", "button.enter", ButtonStyle.success),
        ("withdraw", "button.withdraw", ButtonStyle.secondary),
        ("draw", "button.start", ButtonStyle.primary),
    ),
    "stopped": (("draw", "button.go_on", ButtonStyle.primary),),
}


class Notices:
    def __init__(
        self, channel: discord.PartialMessageable, leftovers: Leftovers, people: RecentPeople
    ) -> None:
        self._people = people
        self._bracket, self._call = SideMessage(channel, leftovers), SideMessage(channel, leftovers)
        self._progress: tuple[str, int] | None = None  # of the tournament that is on show
        self._called: set[str] = set()

    def forget(self, message_id: int) -> bool:
        return self._bracket.forget(message_id) or self._call.forget(message_id)

    def take_over(self, found: Iterable[discord.Message], panels: Panels, lines: Catalogue) -> None:
        """A running tournament's bracket has no controls to know it by, and is to be replaced."""
        if (tournament := panels.tournament) and tournament.state == "running":
            ours = (each.id for each in found if bracket.is_of(each.content, tournament, lines))
            if latest := next(ours, None):
                self._bracket.take_over(latest)

    async def show(self, panels: Panels, lines: Catalogue) -> None:
        if panels.tournament:
            await self._show_bracket(panels.tournament, lines)
        await self._show_call(panels, lines)

    async def _show_bracket(self, tournament: Tournament, lines: Catalogue) -> None:
        """It moves down after each heat, whose game will have buried it."""
        ended = tournament.state in ("over", "cancelled")
        if ended and self._progress is None:
            return
        played = sum(heat.state == "over" for heats in tournament.rounds for heat in heats)
        progress = tournament.state, played
        await self._bracket.show(
            bracket.in_one_message(tournament, lines),
            _buttons(lines, *_BUTTONS.get(tournament.state, ())),
            anew=progress != self._progress,
        )
        self._progress = None if ended else progress
        if ended:
            self._bracket.leave()

    async def _show_call(self, panels: Panels, lines: Catalogue) -> None:
        """Each is pinged once a call, by the id that they joined with and never by a name."""
        calling = next((p for p in (panels.tournament, panels.queue) if p and p.called), None)
        if calling is None or calling.deadline is None:
            self._called = set()
            await self._call.remove()
            return
        users, called = self._people.user_ids(), {each.player for each in calling.called}
        names = [
            f"<@{users[each.player]}>" if each.player in users else words.plain(each.name)
            for each in calling.called
        ]
        asked = lines.say("discord.are_you_there", names=lines.listed(names))
        fresh = called - self._called
        await self._call.show(
            f"{asked} {lines.say('discord.time_is_up', when=words.when(calling.deadline // 1000))}",
            _buttons(lines, ("here", "button.here", ButtonStyle.success)),
            anew=bool(fresh),
            notify=[users[player] for player in sorted(fresh) if player in users],
        )
        self._called = called


def _buttons(lines: Catalogue, *buttons: tuple[str, str, ButtonStyle]) -> ui.View:
    row = [Control(0, 0, name).button(lines.say(key), style) for name, key, style in buttons]
    return laid_out([row])
