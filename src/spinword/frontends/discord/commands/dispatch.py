"""From a slash command, a press or a typed line to the host, and back."""

import re
from typing import Any

import discord

from spinword.errors import Problem
from spinword.frontends.discord import words
from spinword.frontends.discord.board import controls
from spinword.frontends.discord.board.controls import Control
from spinword.frontends.discord.channel import GameChannel
from spinword.frontends.discord.channels import GameChannels
from spinword.frontends.discord.commands import gatherings
from spinword.frontends.discord.commands.replies import Answer, saying
from spinword.frontends.discord.gatherings import bracket
from spinword.frontends.discord.gatherings.panels import panels_of
from spinword.frontends.discord.people import User, person_of
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import ANSWER_AWAITED, Question
from spinword.host.api.people import Person
from spinword.host.api.room import Reply
from spinword.show import answers
from spinword.show.catalogue import load_catalogue
from spinword.show.parsing import Command
from spinword.show.understanding.meaning import command_named
from spinword.show.understanding.words import words_in
from spinword.text import one_line

_FORMS = ("answer", "guess", "choose")
_SUMMED_UP = ("wheel", "join", "leave", "back", "here", "team", "teams", "guess", "vote")
_ASKING_FOR_A_FORM = (Command("buzz"), Command("solve"))


async def slash(
    channels: GameChannels, interaction: discord.Interaction, command: Command, *named: User | None
) -> Answer:
    if _is_account(channels, command):
        return await _account(channels, interaction.user, command, interaction.channel_id)
    if (channel := channels.by_id.get(interaction.channel_id or 0)) is None:
        return _elsewhere(channels, interaction.guild_id)
    person = _admit(channels, channel, interaction)
    for user in filter(None, named):
        channel.people.note(user)
    if command == Command("solve") and (form := _form_for(channel, person, *ANSWER_AWAITED)):
        return form
    scene = channel.playing
    if command in _ASKING_FOR_A_FORM and scene and scene.rules.crowd and controls.guessable(scene):
        return Answer(form=controls.guess_form(scene))
    answer = await _obey(channel, person, command)
    if command.name == "bracket" and (panel := panels_of(channel.room).tournament) and panel.rounds:
        lines = bracket.lines(panel, channel.room.catalogue)
        return Answer(lines, public=words.fitting(lines) == len(lines))
    return answer


async def press(
    channels: GameChannels, interaction: discord.Interaction, control: Control
) -> Answer:
    """A button, a menu or a filled-in form."""
    if (channel := channels.by_id.get(interaction.channel_id or 0)) is None:
        return _elsewhere(channels, interaction.guild_id)
    person, scene = _admit(channels, channel, interaction), channel.room.scene
    if control.name in gatherings.NAMES:
        return await _for_gathering(channel, interaction, person, control)
    if scene is None or scene.view.game != control.game:
        return _refusing(channel, person, Reason.STALE)
    guessing = control.name == "guess" and scene.view.question is Question.BONUS_ANSWER
    if scene.view.cue != control.cue and not guessing:
        return _refusing(channel, person, Reason.STALE)
    if control.name in _FORMS:
        form = _form_for(channel, person, *ANSWER_AWAITED, Question.BONUS_LETTERS)
        return form or _refusing(channel, person, Reason.NOT_YOUR_TURN)
    command = Command(control.name, _entered(interaction.data) or control.argument)
    return await _obey(channel, person, command, (control.game, control.cue))


async def _for_gathering(
    channel: GameChannel, interaction: discord.Interaction, person: Person, control: Control
) -> Answer:
    entered = one_line(_entered(interaction.data))
    try:
        meant = gatherings.meaning(channel.room, person, control, entered)
    except Refusal as refusal:
        return _refusing(channel, person, refusal.reason)
    if isinstance(meant, Command):
        return await _obey(channel, person, meant)
    if meant.form and interaction.message:
        channel.leftovers.note_form(interaction.message.id)
    return meant


async def typed(channels: GameChannels, channel: GameChannel, message: discord.Message) -> None:
    author = message.author
    manager = isinstance(author, discord.Member) and author.guild_permissions.manage_guild
    person = channels.person(author, channel, manager=manager)
    me = message.guild.me if message.guild else None
    text = message.content
    if me:
        text = re.sub(rf"<@!?{me.id}>", lambda _: me.display_name, text)
    if (command := channel.room.understand(person, text, me.display_name if me else "")) is None:
        return
    if _is_account(channels, command):
        if not await _send_privately(author, await _account(channels, author, command, channel.id)):
            name, lines = person.shown_name, channel.room.catalogue
            channel.reply(lines.say("discord.no_messages", name=name, command=f"/{command.name}"))
    elif complaint := channel.complaint:
        await _send_privately(author, saying(complaint))
    elif command.name == "board" and channel.playing:
        channel.bring_board_down()
    else:
        for user in message.mentions:
            channel.people.note(user)
        reply = await channel.room.obey(person, _for_host(channel, command))
        if command.name in _SUMMED_UP:
            channel.summary.add(person, reply)
        else:
            for line in reply.lines:
                channel.reply(line.text)


async def typed_privately(channels: GameChannels, message: discord.Message) -> None:
    rooms = [channel.room for channel in channels.by_id.values()]
    ways = {(each.alphabet, prefix) for each in rooms for prefix in ("!", each.spec.options.prefix)}
    readings = (
        command_named(message.content, channels.host.commands, words_in(alphabet), prefix)
        for alphabet, prefix in ways
    )
    if command := next((c for c in readings if c and _is_account(channels, c)), None):
        answer = await _account(channels, message.author, command, None)
    else:
        channel = channels.for_account(message.author, None)
        lines = channel.room.catalogue if channel else load_catalogue()
        answer = saying(lines.say("discord.in_private"))
    await _send_privately(message.author, answer)


def _is_account(channels: GameChannels, command: Command) -> bool:
    """These work anywhere, and in private."""
    return channels.host.commands[command.name].topic == "account"


def _admit(
    channels: GameChannels, channel: GameChannel, interaction: discord.Interaction
) -> Person:
    if complaint := channel.complaint:
        raise Problem(complaint)
    channel.people.note(interaction.user)
    return channels.person(interaction.user, channel, manager=interaction.permissions.manage_guild)


async def _obey(
    channel: GameChannel, person: Person, command: Command, seen: tuple[int, int] | None = None
) -> Answer:
    public = channel.room.commands[command.name].for_all_to_see
    reply = await channel.room.obey(
        person, _for_host(channel, command), private=not public, seen=seen
    )
    if command.name == "board":
        channel.bring_board_down()
    asks_for_form = command in _ASKING_FOR_A_FORM and not reply.refusal
    if asks_for_form and (form := _form_for(channel, person, *ANSWER_AWAITED)):
        return form
    return _answer(channel, reply, public=public and not reply.refusal)


def _for_host(channel: GameChannel, command: Command) -> Command:
    if command.name == "sub":
        return Command("sub", channel.people.by_podium(command.argument))
    if command.name == "stats":  # a name begins after the first @, and a mention holds one
        return Command("stats", command.argument.replace("<@", "@<@", 1))
    return command


async def _account(
    channels: GameChannels, user: User, command: Command, asked_in: int | None
) -> Answer:
    if (channel := channels.for_account(user, asked_in)) is None:
        return _elsewhere(channels, None)
    return _answer(channel, await channel.room.obey(person_of(user), command, private=True))


def _answer(channel: GameChannel, reply: Reply, *, public: bool = False) -> Answer:
    site = channel.site
    return Answer([p for line in reply.lines for p in words.plain_lines(line.text, site)], public)


def _form_for(channel: GameChannel, person: Person, *questions: Question) -> Answer | None:
    """If the game is asking one of these of this very person."""
    scene, seat = channel.playing, channel.room.seat_of(person)
    if scene and scene.view.question in questions and seat is not None and scene.view.legal[seat]:
        return Answer(form=controls.form(scene))
    return None


def _refusing(channel: GameChannel, person: Person, reason: Reason) -> Answer:
    room = channel.room
    return saying(
        answers.refused(person.shown_name, Refusal(reason), room.scene, room.catalogue).text
    )


def _elsewhere(channels: GameChannels, server: int | None) -> Answer:
    if found := channels.of_server(server)[:20]:
        lines, mentions = found[0].room.catalogue, [f"<#{channel.id}>" for channel in found]
        return Answer([lines.say("discord.elsewhere", channels=lines.listed(mentions))])
    return saying("No channel is set up for games yet: a manager can do that with /spinword setup.")


def _entered(data: Any) -> str:
    """What was chosen in a menu or written in a form, however deeply Discord nests it."""
    inner = [*data.get("components", ()), *filter(None, [data.get("component")])]
    return "".join([*data.get("values", ()), data.get("value") or "", *map(_entered, inner)])


async def _send_privately(user: User, answer: Answer) -> bool:
    try:
        for text in words.messages(answer.lines):
            await user.send(text, suppress_embeds=True)
    except discord.HTTPException:
        return False
    return True
