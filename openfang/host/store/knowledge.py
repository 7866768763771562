"""The knowledge graph: entities, the relations between them, and the prices seen for them."""

import unicodedata
from collections.abc import Collection, Sequence
from datetime import datetime
from decimal import Decimal

import sqlalchemy as sa
from pydantic import Field

from openfang.core.data import Data, Json, now
from openfang.host.store.database import Amount, Moment, Repository, metadata, reads, upsert, writes

UNTYPED = "thing"

entities = sa.Table(
    "entities",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("entity_type", sa.Text, nullable=False),
    sa.Column("properties", sa.JSON, nullable=False),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
)
relations = sa.Table(
    "relations",
    metadata,
    sa.Column("source_id", sa.ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("relation", sa.Text, primary_key=True),
    sa.Column("target_id", sa.ForeignKey("entities.id", ondelete="CASCADE"), primary_key=True, index=True),
    sa.Column("confidence", sa.Float, nullable=False),
    sa.Column("properties", sa.JSON, nullable=False),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
)
prices = sa.Table(
    "prices",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("product_id", sa.ForeignKey("entities.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("shop", sa.Text, nullable=False),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("price", Amount, nullable=False),
    sa.Column("currency", sa.Text),
    sa.Column("in_stock", sa.Boolean),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
)


class Recorded(Data, frozen=True):
    origin: str  # the task or page that it came from
    seen_at: datetime = Field(default_factory=now)


class Entity(Recorded, frozen=True):
    name: str
    entity_type: str = UNTYPED
    properties: Json = Field(default_factory=dict)


class Relation(Recorded, frozen=True):
    source: str
    relation: str
    target: str
    confidence: float = 1
    properties: Json = Field(default_factory=dict)


class PriceSeen(Recorded, frozen=True):
    product: str
    shop: str
    url: str
    price: Decimal
    currency: str | None = None
    in_stock: bool | None = None


class LatestPrice(PriceSeen, frozen=True):
    sightings: int  # of that product at that shop


class PricePoint(Data, frozen=True):
    at: datetime
    price: Decimal
    in_stock: bool | None


class Graph(Data, frozen=True):
    entities: Sequence[Entity] = ()
    relations: Sequence[Relation] = ()
    prices: Sequence[PriceSeen] = ()


_source, _target = entities.alias("source_entity"), entities.alias("target_entity")
_entities = sa.select(*(entities.c[name] for name in Entity.model_fields))
_relations = (
    sa.select(_source.c.name.label("source"), _target.c.name.label("target"), relations)
    .join_from(relations, _source, _source.c.id == relations.c.source_id)
    .join_from(relations, _target, _target.c.id == relations.c.target_id)
)
_prices = sa.select(entities.c.name.label("product"), prices).join_from(prices, entities)


class Knowledge(Repository):
    @writes
    def add(self, db: sa.Connection, graph: Graph) -> None:
        """Merge into what is known. A name that differs only in case or spacing is the same entity."""
        for entity in graph.entities:
            _merge(db, entity)
        for edge in graph.relations:
            ends = {
                "source_id": _merge(db, Entity(name=edge.source, origin=edge.origin)),
                "relation": _relation_key(edge.relation),
                "target_id": _merge(db, Entity(name=edge.target, origin=edge.origin)),
            }
            details = edge.model_dump(exclude={"source", "relation", "target"})
            insert = upsert(db, relations).values(**ends, **details)
            db.execute(insert.on_conflict_do_update(index_elements=list(ends), set_=details))
        for seen in graph.prices:
            product_id = _merge(db, Entity(name=seen.product, entity_type="product", origin=seen.origin))
            db.execute(prices.insert().values(product_id=product_id, **seen.model_dump(exclude={"product"})))

    @reads
    def entity(self, db: sa.Connection, name: str) -> Entity | None:
        row = db.execute(_entities.where(entities.c.key == name_key(name))).first()
        return Entity(**row._mapping) if row else None

    @reads
    def entities(self, db: sa.Connection, names: Collection[str]) -> list[Entity]:
        query = _entities.where(entities.c.key.in_([name_key(name) for name in names])).order_by(entities.c.id)
        return [Entity(**row) for row in db.execute(query).mappings()]

    @reads
    def query(
        self,
        db: sa.Connection,
        source: str | None = None,
        relation: str | None = None,
        target: str | None = None,
        max_depth: int = 1,
        limit: int = 200,
    ) -> list[Relation]:
        """Walk out from `source`, or back from `target`. With both, the relations on the paths between them."""
        edges = _relations.where(relations.c.relation == _relation_key(relation)) if relation else _relations
        if source:
            rows = _walk(db, edges, source, "source_id", "target_id", max_depth, limit * (50 if target else 1))
            rows = _leading_to(rows, target) if target else rows
        elif target:
            rows = _walk(db, edges, target, "target_id", "source_id", max_depth, limit)
        else:
            rows = list(db.execute(edges.order_by(relations.c.seen_at.desc()).limit(limit)).mappings())
        return [_relation(row) for row in rows[:limit]]

    @reads
    def history(self, db: sa.Connection, name: str, limit: int | None = 5000) -> list[PriceSeen]:
        """Prices of the product of that name, else of all whose name holds its words. Oldest first.

        They are the latest `limit`, and the lowest of each currency however long ago that was.
        """
        query = _prices_of(db, name)
        latest = query.order_by(prices.c.id.desc()).limit(limit)
        cheapest_first = (sa.cast(prices.c.price, sa.Numeric), prices.c.id.desc())
        place = sa.func.row_number().over(partition_by=prices.c.currency, order_by=cheapest_first)
        ranked = query.add_columns(place.label("place")).subquery()
        lowest = ranked.select().where(ranked.c.place == 1)
        rows = {row["id"]: row for each in (latest, lowest) for row in db.execute(each).mappings()}
        return [_price(rows[number]) for number in sorted(rows)]

    @reads
    def latest_prices(self, db: sa.Connection) -> list[LatestPrice]:
        """One for each product and shop."""
        counted = sa.select(sa.func.max(prices.c.id).label("id"), sa.func.count().label("sightings"))
        latest = counted.group_by(prices.c.product_id, prices.c.shop).subquery()
        query = _prices.add_columns(latest.c.sightings).join(latest, latest.c.id == prices.c.id)
        rows = db.execute(query.order_by(prices.c.id)).mappings()
        return [LatestPrice(**{name: row[name] for name in LatestPrice.model_fields}) for row in rows]

    @reads
    def price_changes(self, db: sa.Connection, product: str, shop: str, currency: str | None) -> list[PricePoint]:
        """The first and the last sighting, and each one whose price or stock differs from the one before."""
        seen = sa.select(prices.c.seen_at, prices.c.price, prices.c.in_stock).join_from(prices, entities)
        query = seen.where(entities.c.key == name_key(product), prices.c.shop == shop, prices.c.currency == currency)
        rows = db.execute(query.order_by(prices.c.seen_at, prices.c.id)).all()
        return [
            PricePoint(at=row.seen_at, price=row.price, in_stock=row.in_stock)
            for index, row in enumerate(rows)
            if index in (0, len(rows) - 1) or row[1:] != rows[index - 1][1:]
        ]

    @reads
    def count_prices(self, db: sa.Connection, name: str) -> int:
        return db.execute(sa.select(sa.func.count()).select_from(_prices_of(db, name).subquery())).scalar_one()

    @reads
    def export(self, db: sa.Connection) -> Graph:
        return Graph(
            entities=[Entity(**row) for row in db.execute(_entities.order_by(entities.c.id)).mappings()],
            relations=[_relation(row) for row in db.execute(_relations).mappings()],
            prices=[_price(row) for row in db.execute(_prices.order_by(prices.c.id)).mappings()],
        )


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _relation_key(relation: str) -> str:
    return name_key(relation).replace(" ", "_")


def _merge(db: sa.Connection, entity: Entity) -> int:
    key = name_key(entity.name)
    db.execute(upsert(db, entities).values(key=key, **entity.model_dump()).on_conflict_do_nothing())
    known = db.execute(entities.select().where(entities.c.key == key)).one()
    db.execute(
        entities.update()
        .where(entities.c.id == known.id)
        .values(
            entity_type=known.entity_type if entity.entity_type == UNTYPED else entity.entity_type,
            properties=known.properties | entity.properties,
            seen_at=entity.seen_at,
        )
    )
    return int(known.id)


def _prices_of(db: sa.Connection, name: str) -> "sa.Select[*tuple[object, ...]]":
    exact = db.scalar(sa.select(prices.c.product_id).join(entities).where(entities.c.key == name_key(name)).limit(1))
    by_words = [entities.c.key.contains(word.removesuffix("s"), autoescape=True) for word in name_key(name).split()]
    return _prices.where(*([prices.c.product_id == exact] if exact else by_words))


def _walk(
    db: sa.Connection, edges: "sa.Select[*tuple[object, ...]]", start: str, near: str, far: str, depth: int, limit: int
) -> list[sa.RowMapping]:
    frontier = set(db.scalars(sa.select(entities.c.id).where(entities.c.key == name_key(start))))
    visited = set(frontier)
    found: list[sa.RowMapping] = []
    for _ in range(depth):
        if not frontier or len(found) >= limit:
            break
        rows = db.execute(edges.where(relations.c[near].in_(frontier)).limit(limit - len(found))).mappings().all()
        found += rows
        frontier = {row[far] for row in rows} - visited
        visited |= frontier
    return found


def _leading_to(rows: list[sa.RowMapping], target: str) -> list[sa.RowMapping]:
    ends = {row["target_id"] for row in rows if name_key(row["target"]) == name_key(target)}
    while more := {row["source_id"] for row in rows if row["target_id"] in ends} - ends:
        ends |= more
    return [row for row in rows if row["target_id"] in ends]


def _relation(row: sa.RowMapping) -> Relation:
    return Relation(**{name: row[name] for name in Relation.model_fields})


def _price(row: sa.RowMapping) -> PriceSeen:
    return PriceSeen(**{name: row[name] for name in PriceSeen.model_fields})
