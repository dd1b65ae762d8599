"""Inserts that say what becomes of a row with the same primary key."""

from sqlalchemy import Table

from spinword.store.db.prepared import Prepared


def replacing(table: Table) -> Prepared:
    """Every column must be given."""
    others = [column.name for column in table.c if not column.primary_key]
    return Prepared.upsert(
        lambda insert: (fresh := insert(table)).on_conflict_do_update(
            table.primary_key, set_={name: fresh.excluded[name] for name in others}
        )
    )


def keeping(table: Table) -> Prepared:
    return Prepared.upsert(lambda insert: insert(table).on_conflict_do_nothing())
