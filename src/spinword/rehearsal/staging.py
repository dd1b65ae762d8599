"""Chance, as a script stages it. Only a rehearsal gives these to a host."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any

from sqlalchemy import Connection

from spinword.errors import Problem
from spinword.game.draws import Draws
from spinword.game.rules.wheel import Wheel
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.host.dealing import Dealer
from spinword.languages import Language
from spinword.puzzles.dealer import Hand, Order, deal
from spinword.puzzles.standard_pack import has_standard_pack, standard_pack
from spinword.rehearsal.script import Script, Unreadable
from spinword.store.packs import Uses


class StagedChance:
    """What is left of the script's draws, which all of its games share."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.wedges, self.gambles = deque(script.wedges), deque(script.gambles)
        self.raffle: list[str] = []  # player ids
        self.mistake: Unreadable | None = None  # kept, since the host would outlive one raised
        self._seeds: dict[bytes, bytes] = {}

    def draws(self, seed: bytes, phrases: Sequence[str]) -> Draws:
        """A game's seed goes by its place in the script, whatever else the host has drawn."""
        fixed = self._seeds.setdefault(seed, len(self._seeds).to_bytes(32))
        return _StagedDraws(self, fixed, phrases)


class _StagedDraws(Draws):
    def __init__(self, chance: StagedChance, seed: bytes, phrases: Sequence[str]) -> None:
        super().__init__(seed, phrases if any(phrases) else ())
        self._chance, self._script = chance, chance.script

    def landing(self, spins: int, number: int, wheel: Wheel) -> int:
        if self._chance.wedges:
            staged = self._chance.wedges.popleft()
            if staged.value in wheel.faces:
                return wheel.faces.index(staged.value)
            if isinstance(staged.value, int) and staged.value * wheel.multiplier in wheel.wedges:
                return wheel.wedges.index(staged.value * wheel.multiplier)  # the top, by its value
            reason = f"the wheel has no {staged.value} in the round where this spin comes"
            if not self._chance.mistake:
                self._chance.mistake = self._script.unreadable(staged.line, reason)
        return super().landing(spins, number, wheel)

    def tile(self, tiles: int, hidden: Sequence[int]) -> int:
        return hidden[0]

    def roll(self, round_number: int) -> int:
        return 0 if any(staged.value == round_number for staged in self._script.final_spins) else 99

    def gamble(self, gambles: int) -> bool:
        return self._chance.gambles.popleft() if self._chance.gambles else super().gamble(gambles)

    def raffle(self, entrants: Sequence[str], seats: int) -> list[str]:
        lucky = [player for player in self._chance.raffle if player in entrants]
        return list(dict.fromkeys(lucky + super().raffle(entrants, seats)))[:seats]

    def envelopes(self, amounts: Sequence[int], picked: int) -> tuple[int, ...]:
        envelopes = list(super().envelopes(amounts, picked))
        if self._script.envelopes and (amount := int(self._script.envelopes[0].value)) in amounts:
            envelopes.remove(amount)
            envelopes.insert(picked, amount)
        return tuple(envelopes)


class StagedDealer(Dealer):
    def __init__(self, script: Script) -> None:
        super().__init__(Uses(), Random(0))
        self._script, self._puzzles = script, deque(script.puzzles)

    def check(self, connection: Connection, spec: RoomSpec, language: Language) -> None:
        if not self._script.puzzles and not has_standard_pack(language.alphabet):
            raise Problem(
                f"There is no standard pack in {language.name}: give the script a `puzzle` line."
            )

    def deal(
        self, connection: Connection, room: int, options: RoomOptions, order: Order
    ) -> Hand | None:
        if self._puzzles:
            return Hand(self._puzzles.popleft(), new_lap=False)
        again = [(order.alphabet.spelling(each.answer), each) for each in self._script.puzzles]
        return deal(standard_pack(order.alphabet) or again, order, self._random, set(), set())


class InOrder(Random):
    """Draws a tournament in the order of entry, so that a script knows who meets whom."""

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        return list(population)[:k]
