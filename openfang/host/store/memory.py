"""Facts by key, with ranked full-text recall."""

import re
from datetime import datetime

import sqlalchemy as sa

from openfang.core.data import Data, now
from openfang.core.text import folded
from openfang.host.store.database import Moment, Repository, metadata, reads, upsert, writes

USER = "user"  # the source of a fact that the user gave
TRIGRAM = 3  # the index finds nothing shorter
MAX_QUERY_WORDS = 24
_UNSPACED_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff]{4,}")
_JOINS_ITS_WORDS = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")  # Thai, kana, Han, Hangul
_BETWEEN_WORDS = r"""[\s,.;:!?()"'«»/_-]"""

memories = sa.Table(
    "memories",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("hand", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("value", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("updated_at", Moment, nullable=False),
    sa.Column("folded", sa.Text, nullable=False),  # the key and the value, as they are searched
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
        columns = fact.model_dump() | {"folded": folded(f"{key} {value}")}
        insert = upsert(db, memories).values(hand=hand, **columns)
        db.execute(insert.on_conflict_do_update(index_elements=["hand", "key"], set_=columns))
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
        """Facts that hold any of the words, in any case and with any accents. The best match comes first."""
        words = _words(folded(text))
        long = [word for word in words if len(word) >= TRIGRAM]
        if not long:
            return _scan(db, hand, {word: _holds(word) for word in words}, limit)
        if db.dialect.name == "sqlite":
            found = _match(db, hand, long, limit)
        else:
            found = _scan(db, hand, {word: _holds(word) for word in long}, limit)
        if len(found) < limit:  # a short word in Latin letters is mostly filler, but in another script it may be a name
            short = {word: _holds_whole(word) for word in words if word not in long and not word.isascii()}
            found += [fact for fact in _scan(db, hand, short, limit) if fact not in found]
        return found[:limit]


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


def _holds(word: str) -> sa.ColumnElement[bool]:
    return memories.c.folded.contains(word, autoescape=True)


def _holds_whole(word: str) -> sa.ColumnElement[bool]:
    if _JOINS_ITS_WORDS.search(word):
        return _holds(word)
    return _holds(word) & memories.c.folded.regexp_match(f"(^|{_BETWEEN_WORDS}){re.escape(word)}($|{_BETWEEN_WORDS})")


def _scan(db: sa.Connection, hand: str, hits: dict[str, sa.ColumnElement[bool]], limit: int) -> list[Fact]:
    """`hits` has the test for each word."""
    if not hits:
        return []
    score = sum((sa.case((hit, len(word)), else_=0) for word, hit in hits.items()), sa.literal(0))
    query = _facts.where(memories.c.hand == hand, sa.or_(*hits.values()))
    return _read(db, query.order_by(score.desc(), memories.c.updated_at.desc()).limit(limit))


def _read(db: sa.Connection, query: sa.Executable) -> list[Fact]:
    return [Fact(**row._mapping) for row in db.execute(query)]
