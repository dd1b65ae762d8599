"""The manual's worked example, redone as a stranger would, and then by the game."""

import hashlib
import hmac
import json
import re

import pytest

from spinword import fairness
from spinword.game.draws import Draws
from spinword.game.events import STORED
from spinword.game.rules.wheel import wheel_for
from spinword.rule_files import load_rules
from tests.fairness.games import honest
from tests.support.programs import ROOT

MANUAL = (ROOT / "docs/fairness.md").read_text("utf-8")
GIVEN = dict(re.findall(r"^    (seed|commitment|key|events|hash)  +(\S+)$", MANUAL, re.M))
ROWS = re.findall(
    r"^\| `(\S+:\d+:0)` \| `(\w+)` \| (\d+) \| (\d+) \| (\d+) \| (.*) \|$", MANUAL, re.M
)
SEED, KEY = bytes.fromhex(GIVEN["seed"]), bytes.fromhex(GIVEN["key"])
PHRASES = ["lucky", "", "café"]


def test_the_manuals_numbers_follow_from_sha256_and_hmac_alone():
    digests = b"".join(hashlib.sha256(phrase.encode()).digest() for phrase in PHRASES)
    assert hashlib.sha256(SEED).hexdigest() == GIVEN["commitment"]
    assert hmac.digest(SEED, b"spinword-1" + digests, "sha256") == KEY
    assert hashlib.sha256(GIVEN["events"].encode()).hexdigest() == GIVEN["hash"]
    assert len(ROWS) == 13
    for message, first, number, below, drawn, _ in ROWS:
        assert hmac.digest(KEY, message.encode(), "sha256")[:4].hex() == first
        assert int(first, 16) == int(number) < 2**32 - 2**32 % int(below)
        assert int(number) % int(below) == int(drawn)


def test_the_game_draws_what_the_manual_says():
    draws, rules = Draws(SEED, PHRASES), load_rules("satoshis")
    wheel, hidden = wheel_for(rules.wheel, rules.segments[0]), [0, 1, 2, 4, 5, 6, 7, 8]
    host, first_tile = draws.host_number(1, wheel), draws.tile(0, hidden)
    hidden.remove(first_tile)
    landed = [draws.landing(0, 7, wheel), draws.landing(1, host, wheel)]
    where = [f"index {index}, wedge {wheel.faces[index]}" for index in landed]
    envelopes = draws.envelopes(rules.bonus.envelopes, 0)
    assert [row[-1] for row in ROWS] == [
        f"a player names 7: {where[0]}",
        f"the host names {host}",
        f"the host names {host}: {where[1]}",
        f"the next tile of `HOT FUDGE` is {first_tile}",
        f"the next tile of `HOT FUDGE` is {draws.tile(1, hidden)}",
        f"round 4 begins {'with' if draws.roll(4) < 20 else 'without'} the Final Spin",
        f"the gamble is {'won' if draws.gamble(0) else 'lost'}",
        f"of seats 0 and 2, seat {draws.lot([0, 2])} wins",
        *(f"envelope {place} holds {amount}" for place, amount in enumerate(envelopes)),
    ]
    assert fairness.commitment_to(SEED) == GIVEN["commitment"]
    assert fairness.hash_of(json.loads(GIVEN["events"])) == GIVEN["hash"]


def test_the_manual_lists_every_event_with_its_fields():
    for kind in STORED:
        fields = " ".join(f"`{field}`" for field in kind.__struct_fields__)
        assert f"| `{kind.__struct_config__.tag}` | {fields} |" in MANUAL


@pytest.mark.parametrize(
    "events", [json.loads(honest(1))["events"], [{"text": "".join(map(chr, range(0x2100))) + "🎡"}]]
)
def test_the_events_hash_is_over_the_manuals_canonical_form(events):
    canonical = json.dumps(events, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert fairness.hash_of(events) == hashlib.sha256(canonical.encode()).hexdigest()


def test_a_number_in_the_uneven_tail_is_drawn_again():
    below, retried = 2**31 + 1, 0  # so that nearly half of all numbers are in the tail
    key = fairness.mix(SEED, PHRASES)
    for counter in range(50):
        messages = (f"x:{counter}:{attempt}".encode() for attempt in range(40))
        numbers = [int.from_bytes(hmac.digest(KEY, text, "sha256")[:4]) for text in messages]
        assert fairness.draw(key, "x", counter, below) == next(n for n in numbers if n < below)
        retried += numbers[0] >= below
    assert retried


def test_phrases_cannot_run_into_each_other_or_change_places():
    ways = [["ab", "c"], ["a", "bc"], ["c", "ab"], ["abc"], ["abc", ""]]
    assert len({fairness.mix(SEED, phrases).digest() for phrases in ways}) == len(ways)
