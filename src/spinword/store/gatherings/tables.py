"""None of this enters a game's proof. People are here only by their ids."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from spinword.store.tables import metadata, required


def _game() -> Column[int]:
    return Column("game", ForeignKey("games.number"), primary_key=True, autoincrement=False)


def _key(name: str) -> Column[int]:
    return Column(name, Integer, primary_key=True, autoincrement=False)


def _room() -> Column[int]:
    return Column("room", ForeignKey("rooms.id"), primary_key=True, autoincrement=False)


# Votes and guesses for the puzzle in play. Their points are a secret until its answer is shown.
entries = Table(
    "entries",
    metadata,
    _game(),
    _key("puzzle"),  # counted from 1, skipped ones included
    _key("vote"),  # counted from 1 through the game; 0 for a guess
    Column("player", Text, primary_key=True),
    required("letter", Text),
    required("points", BigInteger),
    required("at", BigInteger),
)

scores = Table(
    "scores",
    metadata,
    _game(),
    Column("player", Text, primary_key=True),
    required("points", BigInteger),
    required("last_solved", Integer),  # which puzzle; 0 for none
    required("solved_at", BigInteger),
)

teams = Table("teams", metadata, _game(), _key("seat"), required("name", Text))

members = Table(
    "members",
    metadata,
    _game(),
    Column("player", Text, primary_key=True),
    required("seat", Integer),
    required("joined_at", BigInteger),
    required("gone", Boolean),  # they have left, but cannot change sides by joining again
)

# How a room's queue is being run. A room with no row has an open queue, taken in order.
lobbies = Table(
    "lobbies",
    metadata,
    _room(),
    required("closed", Boolean),
    required("raffle", Boolean),
    Column("deadline", BigInteger),  # of the roll call or the raffle that is under way
)

# A room's latest.
tournaments = Table(
    "tournaments",
    metadata,
    _room(),
    required("state", Text),
    Column("reserve", BigInteger, nullable=False, index=True),  # sats for the games yet to open
)

seasons = Table(
    "seasons",
    metadata,
    Column("community", Text, primary_key=True),
    _key("number"),
    required("name", Text),
    required("running", Boolean),
)

# When each community last finished a game, which tells one evening from the next.
evenings = Table(
    "evenings",
    metadata,
    Column("community", Text, primary_key=True),
    required("last_game_at", BigInteger),
)
