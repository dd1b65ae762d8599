"""Slash commands in the language of each reader's Discord, whatever a room's is."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Where

from spinword.locales import translated
from spinword.show.catalogue import load_catalogue


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language, about = locale.value.partition("-")[0], context.data
        command = about.command if isinstance(about, app_commands.Parameter) else about
        if language not in translated("host") or getattr(command, "parent", None):
            return None  # /spinword stays English, as its replies do
        if not (translation := load_catalogue(language=language).translation):
            return None
        if context.location is Where.command_name:
            return translation.commands.get(string.message)
        # Keywords stay English, which works in every room.
        own = translation.texts.get(string.message, "").replace("`", "")
        if context.location is Where.parameter_name:
            own = own.lower().replace(" ", "-")
        return own or None
