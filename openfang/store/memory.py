"""Facts by key, with ranked full-text recall."""

import re
from datetime import datetime

import sqlalchemy as sa

from openfang.core.data import Data, now
from openfang.store.database import Moment, Repository, metadata, reads, upsert, writes

USER = "user"  # the source of a fact that the user gave
TRIGRAM = 3  # the index finds nothing shorter
MAX_QUERY_WORDS = 24
_UNSPACED_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff]{4,}")

memories = sa.Table(
    "memories",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("hand", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("value", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("updated_at", Moment, nullable=False),
    sa.UniqueConstraint("hand", "key"),
    sa.Index(None, "hand", "source", "updated_at"),
)


class Fact(Data, frozen=True):
    key: str
    value: str
    source: str  # "user", or the page or task that it came from
    updated_at: datetime


_facts = sa.select(*(memories.c[name] for name in Fact.model_fields))


class Memory(Repository):
    @writes
    def set(self, db: sa.Connection, hand: str, key: str, value: str, source: str) -> Fact:
        fact = Fact(key=key, value=value, source=source, updated_at=now())
        insert = upsert(db, memories).values(hand=hand, **fact.model_dump())
        db.execute(insert.on_conflict_do_update(index_elements=["hand", "key"], set_=fact.model_dump()))
        return fact

    @writes
    def delete(self, db: sa.Connection, hand: str, key: str) -> bool:
        return db.execute(memories.delete().where(memories.c.hand == hand, memories.c.key == key)).rowcount > 0

    @reads
    def get(self, db: sa.Connection, hand: str, key: str) -> Fact | None:
        return next(iter(_read(db, _facts.where(memories.c.hand == hand, memories.c.key == key))), None)

    @reads
    def recent(
        self, db: sa.Connection, hand: str, *, source: str | None = None, limit: int | None = None
    ) -> list[Fact]:
        query = _facts.where(memories.c.hand == hand)
        if source:
            query = query.where(memories.c.source == source)
        return _read(db, query.order_by(memories.c.updated_at.desc()).limit(limit))

    @reads
    def search(self, db: sa.Connection, hand: str, text: str, limit: int = 10) -> list[Fact]:
        """Facts that hold any of the words, best match first."""
        words = _words(text)
        indexed = [word for word in words if len(word) >= TRIGRAM]
        if db.dialect.name != "sqlite":
            return _scan(db, hand, indexed or words, limit)
        found = _match(db, hand, indexed, limit) if indexed else []
        return found or _scan(db, hand, [word for word in words if not indexed or not word.isascii()], limit)


def _words(text: str) -> list[str]:
    words = [word.strip(".,;:!?\"'()。，、？！") for word in text.replace("\0", " ").split()]
    # Chinese and Japanese have no spaces, so a sentence is searched by its pieces.
    pieces = [run[i : i + TRIGRAM] for run in _UNSPACED_SCRIPT.findall(text) for i in range(len(run) - TRIGRAM + 1)]
    return list(dict.fromkeys(filter(None, words + pieces)))[:MAX_QUERY_WORDS]


def _match(db: sa.Connection, hand: str, words: list[str], limit: int) -> list[Fact]:
    quoted = " OR ".join('"' + word.replace('"', '""') + '"' for word in words)  # bare, USB-C is query syntax
    index = sa.table("memories_fts", sa.column("rowid"), sa.column("rank"), sa.column("memories_fts"))
    # Comparing an expression keeps SQLite from walking all of the hand's facts and probing the index for each.
    query = _facts.join_from(index, memories, memories.c.id == index.c.rowid).where(
        index.c.memories_fts.match(quoted), memories.c.hand + "" == hand
    )
    return _read(db, query.order_by(index.c.rank).limit(limit))


def _scan(db: sa.Connection, hand: str, words: list[str], limit: int) -> list[Fact]:
    if not words:
        return []
    hits = [(memories.c.key + " " + memories.c.value).icontains(word, autoescape=True) for word in words]
    score = sum((sa.case((hit, len(word)), else_=0) for word, hit in zip(words, hits, strict=True)), sa.literal(0))
    query = _facts.where(memories.c.hand == hand, sa.or_(*hits))
    return _read(db, query.order_by(score.desc(), memories.c.updated_at.desc()).limit(limit))


def _read(db: sa.Connection, query: sa.Executable) -> list[Fact]:
    return [Fact(**row._mapping) for row in db.execute(query)]
