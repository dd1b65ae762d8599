"""A round, turn by turn, with its special wedges and its speed-up."""

from spinword.audit import hosted
from spinword.audit.board import Board
from spinword.audit.bookmarks import laps
from spinword.audit.record import Mismatch, quoted
from spinword.audit.waiting import ANSWERS, ask, bank, judge
from spinword.audit.walk import Ended, Walk
from spinword.game import events as e
from spinword.game.rules.schema import Round, SpeedUp
from spinword.game.state import Question

WEDGE_DRAWS = {"mystery": "Mystery gamble"}  # by label
_FREE_CHOICE = (Question.ACTION, Question.EXPRESS_OFFER)
_MISFORTUNES = ("missed", "wrong", "lose-a-turn", "bankrupt")

Wedge = tuple[int | str, int]  # and what a consonant earns on it


def wheel_of(walk: Walk, segment: Round) -> list[Wedge]:
    rules = walk.rules.wheel
    faces = list(rules.wedges)
    for swap in segment.swaps:
        if swap.replace not in faces:
            raise Mismatch(f"the rule set swaps {quoted(swap.replace)}, not on its wheel", 1)
        faces[faces.index(swap.replace)] = swap.by
    special = {"express": rules.express, "mystery": rules.mystery, "prize": rules.prize}
    special |= {"bankrupt": 0, "lose-a-turn": 0, "free-spin": 0}
    for face in faces:
        if isinstance(face, str) and face != "top" and face not in special:
            raise Mismatch(f"there is no wedge {quoted(face)}", 1)
    times = segment.multiplier
    return [
        (face * times, face * times) if isinstance(face, int) else (face, special[face] * times)
        for face in [segment.top if face == "top" else face for face in faces]
    ]


def spin(walk: Walk, wheel: list[Wedge], seat: int | None) -> Wedge:
    """With no seat, it is the host's."""
    number, size = walk.take(e.Spun, seat=seat).number, len(wheel)
    if seat is None:
        walk.drawn(number=walk.draw("host", size, walk.draws["wheel"]) + 1)
    walk.require(1 <= number <= size, f"the wheel has no number {number}")
    index = (walk.draw("wheel", size) + number - 1) % size
    walk.drawn(index=index, wedge=wheel[index][0], value=wheel[index][1])
    return wheel[index]


class RoundInPlay:
    """Each move's method gives what is asked of the same seat next."""

    def __init__(self, walk: Walk, segment: Round, board: Board) -> None:
        self.walk, self.segment, self.board = walk, segment, board
        self.wheel = wheel_of(walk, segment)
        self.seat = 0
        self.wedge: int | str | None = None  # of the last spin
        self.rate = self.earned = self.stalled = self.full = 0
        self.speed_up = self.aboard = self.showed = self.prize_taken = False
        self.left = "both"

    def play(self, starter: int) -> None:
        walk, chance = self.walk, self.segment.final_spin_chance
        walk.starter = self.seat = self._first_present(starter)
        walk.take(e.RoundBegun, seat=self.seat)
        if self._final_spin_may_come:
            roll = walk.take(e.FinalSpinRolled, chance=chance).roll
            walk.drawn(roll=walk.draw("final-spin", 100, walk.round))
            if roll < chance:
                walk.take(e.FinalSpinCalled, cause="roll")
                walk.final = True
        if walk.final or isinstance(self.segment, SpeedUp):
            self._begin_speed_up()
        self._letters_left()
        self.question = self._opening
        for _ in laps(walk, self):
            self.question = self._move(self.question)

    def _first_present(self, seat: int) -> int:
        return min(self.walk.present, key=lambda other: (other - seat) % len(self.walk.seats))

    @property
    def _final_spin_may_come(self) -> bool:
        return self.segment.final_spin_chance > 0 and not self.walk.final

    @property
    def _opening(self) -> Question:
        if not self.speed_up:
            return Question.ACTION
        return Question.LETTER if self.board.hidden else Question.CHANCE

    def _allowed(self, question: Question) -> list[type[e.Event]]:
        walk, rules = self.walk, self.walk.rules
        can_spin = self.board.hides(self.board.consonants)
        moves: list[type[e.Event]] = []
        if question in _FREE_CHOICE:
            moves += [e.Spun] * can_spin + [e.Boarded] * (question is Question.EXPRESS_OFFER)
            moves += [e.FinalSpinCalled] * self._final_spin_may_come
            may_act = not (rules.turns.open_with_spin and can_spin and self.wedge is None)
        elif question is Question.MYSTERY:
            return [e.MysteryKept, e.Gambled, e.Passed]
        elif question is Question.ANSWER:
            return [*ANSWERS]
        elif question is Question.CHANCE:
            return [*ANSWERS, e.Committed, e.Passed]
        else:
            moves.append(e.Called)
            waiting = question is Question.CONSONANT and rules.turns.act_before_consonant
            may_act = waiting or self.aboard
        if may_act:
            can_pay = walk.seats[self.seat].round_money >= rules.money.vowel_price
            can_pay |= walk.hosted  # its host may yet change the score
            moves += [e.VowelBought] * (can_pay and self.board.hides(self.board.vowels))
            moves += [*ANSWERS, e.Committed]
        return moves if self.aboard else [*moves, e.Passed]

    def _move(self, question: Question) -> Question:
        walk, seat = self.walk, self.seat
        match move := ask(walk, question, seat, *self._allowed(question)):
            case str():
                return self._lose_turn(move)
            case e.Spun():
                return self._spin()
            case e.Called():
                return self._call()
            case e.VowelBought():
                return self._buy(question)
            case e.Gambled():
                return self._gamble()
            case e.MysteryKept():
                walk.take(e.MysteryKept, seat=seat)
                return Question.ACTION
            case e.Boarded():
                walk.take(e.Boarded, seat=seat)
                self.aboard = True
                return Question.ABOARD
            case e.Committed():
                walk.take(e.Committed, seat=seat)
                return Question.ANSWER
            case e.FinalSpinCalled():
                self._final_spin("operator")
                return self._opening
            case e.TurnGiven():
                self.seat, self.aboard, self.showed = hosted.give_turn(walk), False, False
                return self._opening
            case e.LetterTurned():
                hosted.turn_letter(walk, self.board)
                self._letters_left()
                return question
        judge(walk, self.board, seat, walk.seats[seat].holding + walk.rules.award)
        return self._lose_turn("wrong")

    def _spin(self) -> Question:
        self.wedge, self.rate = spin(self.walk, self.wheel, self.seat)
        if self.wedge in ("bankrupt", "lose-a-turn"):
            return self._lose_turn(str(self.wedge))
        if self.wedge == "free-spin":
            self.walk.take(e.FreeSpinTaken, seat=self.seat)
            self.walk.seats[self.seat].tokens.add("free-spin")
            return Question.ACTION
        return Question.CONSONANT

    def _turn_letter(self, letter: str, allowed: frozenset[str]) -> int:
        self.walk.require(letter in allowed, f"{quoted(letter)} is not allowed there")
        repeat, tiles = letter in self.board.called, self.board.turn(letter)
        self.walk.ruled(tiles=tiles, repeat=repeat)
        self.showed |= bool(tiles)
        return len(tiles)

    def _call(self) -> Question:
        walk, holder = self.walk, self.walk.seats[self.seat]
        letter = walk.take(e.Called, seat=self.seat).letter
        allowed = self.board.letters if self.speed_up else self.board.consonants
        hits = self._turn_letter(letter, allowed)
        self.earned = 0 if letter in self.board.vowels else hits * self.rate
        walk.ruled(earned=self.earned)
        holder.round_money += self.earned
        if not hits:
            return self._lose_turn("missed")
        self._letters_left()
        if self.speed_up:
            return Question.CHANCE
        if self.aboard:
            return self._ride_on()
        if self.wedge == "prize" and not self.prize_taken:
            holder.carried = walk.rules.wheel.prize_worth * self.segment.multiplier
            walk.take(e.PrizeTaken, seat=self.seat, worth=holder.carried)
            self.prize_taken = True
        if self.wedge == "express" and self.board.hidden:
            return Question.EXPRESS_OFFER
        return Question.MYSTERY if self.wedge == "mystery" else Question.ACTION

    def _buy(self, question: Question) -> Question:
        walk = self.walk
        bought = walk.take(e.VowelBought, seat=self.seat, price=walk.rules.money.vowel_price)
        walk.seats[self.seat].round_money -= bought.price
        walk.require(walk.seats[self.seat].round_money >= 0, "that seat cannot pay for a vowel")
        if not self._turn_letter(bought.letter, self.board.vowels):
            return self._lose_turn("missed")
        self._letters_left()
        if self.aboard:
            return self._ride_on()
        return question if question is Question.CONSONANT else Question.ACTION

    def _ride_on(self) -> Question:
        if self.board.hidden:
            return Question.ABOARD
        holding = self.walk.seats[self.seat].holding + self.walk.rules.award
        self.walk.take(e.Solved, seat=self.seat, how="express", text="", banked=holding)
        raise bank(self.walk, self.seat, holding)

    def _gamble(self) -> Question:
        walk = self.walk
        walk.take(e.Gambled, seat=self.seat, stake=self.earned)
        won = walk.draw("mystery", 2) * walk.rules.wheel.mystery_prize * self.segment.multiplier
        walk.drawn(won=won)
        walk.seats[self.seat].round_money += won - self.earned
        return Question.ACTION if won else self._lose_turn("bankrupt")

    def _letters_left(self) -> None:
        if self.board.left != self.left:
            self.left = self.board.left
            self.walk.take(e.LettersLeft, hidden=self.left)

    def _lose_turn(self, cause: str) -> Question:
        walk, holder = self.walk, self.walk.seats[self.seat]
        if cause == "bankrupt" or self.aboard:
            walk.take(e.Bankrupted, seat=self.seat, lost=holder.holding)
            holder.round_money = holder.carried = 0
            self.aboard = False
        if "free-spin" in holder.tokens and cause in _MISFORTUNES and not self.speed_up:
            walk.take(e.FreeSpinUsed, seat=self.seat)
            holder.tokens.remove("free-spin")
        else:
            self._pass_control(cause)
        return self._opening

    def _pass_control(self, cause: str) -> None:
        walk, board, rules = self.walk, self.board, self.walk.rules
        self.stalled = self.stalled + 1 if board.hidden and not self.showed else 0
        self.full += not board.hidden
        self.showed = False
        counts = {"stalled_turns": self.stalled, "full_board_turns": self.full}
        walk.take(e.TurnEnded, seat=self.seat, cause=cause, **counts)
        if self.full >= rules.turns.full_board_turns:
            raise Ended("void")
        if self.stalled >= rules.turns.stalled_turns:
            walk.take(e.HostShowed)
            letter = board.hidden[walk.draw_tile(board)]
            walk.drawn(letter=letter, tiles=board.turn(letter))
            self.stalled = 0
            self._letters_left()
        if self._final_spin_may_come and walk.running_ms >= rules.speed_up.after_minutes * 60_000:
            self._final_spin("time")
        self.seat = self._first_present(self.seat + 1)

    def _final_spin(self, cause: str) -> None:
        self.walk.take(e.FinalSpinCalled, cause=cause)
        if cause == "operator":
            self.walk.ruling("called the Final Spin")
        self.walk.final = True
        self._begin_speed_up()

    def _begin_speed_up(self) -> None:
        self.wedge = None
        while not isinstance(self.wedge, int):
            self.wedge, self.rate = spin(self.walk, self.wheel, None)
        self.rate += self.walk.rules.speed_up.extra
        self.walk.take(e.SpeedUpBegun, rate=self.rate)
        self.speed_up = True
