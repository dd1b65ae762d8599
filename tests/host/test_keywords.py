"""The words after a command, in a room's own language."""

import pytest

from spinword.game.refusal import Reason
from spinword.host.api.panels import Queue, Teams, Tournament
from spinword.rule_files import FOLDER
from tests.support.hosting import Channel, open_host


async def room_in(host, language, **options):
    return await Channel.open(host, language=language, packs=("standard",), **options)


@pytest.mark.parametrize(
    ("language", "own", "english"),
    [
        ("es", "!mejores esta Semana rapida ordenadores", "!top week quick computers"),
        ("es", "!estadísticas público hoy", "!stats audience tonight"),
        ("de", "!Bestenliste diesen Monat Mannschaften", "!top month teams"),
        ("fr", "!classement aujourd'hui foule", "!top today crowd"),
        ("ru", "!топ за неделю боты", "!top weekly bots"),
        ("ru", "!правила быстрая", "!rules quick"),
    ],
)
async def test_they_ask_what_the_english_ones_do(host, language, own, english):
    channel = await room_in(host, language)
    replies = [await channel.say("ann", line) for line in (own, english, english.split()[0])]
    assert replies[0] == replies[1] != replies[2]
    assert not replies[0].refusal


@pytest.mark.parametrize("word", ["mich", "me"])
async def test_erasing_is_confirmed_in_either_language(host, word):
    channel = await room_in(host, "de")
    forget = channel.room.catalogue.command("forget")
    assert f"{forget} mich" in (await channel.say("ann", forget)).text
    reply = await channel.say("ann", f"{forget} {word}")
    assert reply.text == channel.room.line("account.forgotten").text


async def test_an_evening_is_run_in_spanish(host):
    channel = await room_in(host, "es")

    async def op(line):
        assert not (await channel.say("op", line)).refusal, channel.text

    await op("!cola cerrar")
    assert channel.panel(Queue).closed
    await op("!torneo rápida")
    assert channel.panel(Tournament).rules == "quick"
    await op("!torneo cancelar")
    assert not (await channel.say("op", "!temporada Otoño")).refusal
    assert (await channel.say("op", "!temporada Semana")).refusal
    await op("!temporada fin")
    assert (await channel.say("op", "!temporada")).refusal
    await op("!ruleta multitud infinito")
    assert channel.room.scene.rules.crowd.puzzles > 20
    await op("!parar")
    await op("!ruleta equipos rápida")
    await op("!equipo nombre Búhos")
    assert channel.panel(Teams).teams[0].name == "Búhos"
    await op("!parar")
    await channel.begin(("ann", "bob"), "rápida")
    await channel.say("ann", "!empezar ninguno")
    await op("!sub amarillo cy")
    assert (channel.room.scene.rules.name, channel.seated) == ("quick", ["ann", "cy"])


@pytest.mark.parametrize("anyway", ["quand-même", "quand meme", "anyway"])
async def test_a_computers_level_and_the_consent_to_it_are_typed_in_french(host, anyway):
    channel = await room_in(host, "fr", rules="satoshis", prizes=True, allow_standard_pack=True)
    await channel.say("ann", "!roue")
    refused = await channel.say("op", "!commencer difficile facile")
    assert refused.refusal is Reason.VOIDS_PRIZES
    assert "!commencer difficile facile quand-même" in refused.text
    await channel.say("op", f"!commencer difficile facile {anyway}")
    assert [seat.computer for seat in channel.view.seats] == ["", "hard", "easy"]


async def test_a_communitys_own_name_comes_before_a_keyword(tmp_path):
    rules = (FOLDER / "quick.toml").read_text().replace('name = "quick"', 'name = "fiesta"')
    (tmp_path / "own.toml").write_text(rules)
    async with open_host(tmp_path / "data", folder=tmp_path) as host:
        channel = await room_in(host, "es", more_rules=("party", "own.toml"))
        await channel.say("ann", "!ruleta fiesta")
        assert channel.room.scene.rules.name == "fiesta"
        assert "[mes]" in (await channel.say("ann", "!stats [mes]")).text


@pytest.mark.parametrize(
    ("language", "word"), [("en", "raffle"), ("es", "sorteo"), ("ru", "жребий")]
)
async def test_help_with_a_command_lists_its_keywords(host, language, word):
    channel = await room_in(host, language)
    assert f" {word}." in (await channel.say("ann", "!help queue")).text
