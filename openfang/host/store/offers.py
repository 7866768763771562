"""How each shop's offer of a product stood when it was last looked at. A price alone does not say that."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import Field

from openfang.core.data import Data, now
from openfang.host.store.database import Moment, Repository, metadata, reads, upsert, writes
from openfang.host.store.knowledge import name_key

OfferState = Literal["on_sale", "sold_out", "pre_order", "back_order", "no_price", "not_listed", "unreachable"]

offers = sa.Table(
    "offers",
    metadata,
    sa.Column("product", sa.Text, primary_key=True),
    sa.Column("shop", sa.Text, primary_key=True),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("since", Moment, nullable=False),
    sa.Column("comparison", sa.Text, nullable=False),
    sa.Column("site", sa.Text, nullable=False),
)


class Offer(Data, frozen=True):
    product: str  # as the shop calls it; stored as its `name_key`
    shop: str
    url: str = ""  # empty if the shop has never shown it
    state: OfferState
    since: datetime = Field(default_factory=now)  # it has been in that state
    comparison: str = ""  # what was compared. The offers that share it are one product.
    site: str = ""  # the shop, as the comparison names it


class Offers(Repository):
    @writes
    def note(self, db: sa.Connection, seen: Sequence[Offer]) -> None:
        for offer in seen:
            if offer.url:
                _note_found(db, offer)
            else:
                _note_missing(db, offer)

    @reads
    def all(self, db: sa.Connection) -> list[Offer]:
        return [Offer(**row) for row in db.execute(offers.select()).mappings()]


def _note_found(db: sa.Connection, offer: Offer) -> None:
    """Store an offer in place of the comparison's earlier one from the same site."""
    if offer.comparison:
        db.execute(offers.delete().where(_in_place_of(offer), offers.c.url == ""))
        db.execute(offers.update().where(_in_place_of(offer)).values(comparison="", site=""))
    changes = _new_state(offer) | {"url": offer.url}
    if offer.comparison:
        changes |= {"comparison": offer.comparison, "site": offer.site}
    _put(db, offer, changes)


def _note_missing(db: sa.Connection, offer: Offer) -> None:
    if not db.execute(offers.update().where(_in_place_of(offer)).values(_new_state(offer))).rowcount:
        _put(db, offer, _new_state(offer) | {"comparison": offer.comparison, "site": offer.site})


def _put(db: sa.Connection, offer: Offer, changes: dict[str, object]) -> None:
    insert = upsert(db, offers).values(offer.model_dump() | {"product": name_key(offer.product)})
    db.execute(insert.on_conflict_do_update(index_elements=["product", "shop"], set_=changes))


def _in_place_of(offer: Offer) -> sa.ColumnElement[bool]:
    return (offers.c.comparison == offer.comparison) & (offers.c.site == offer.site)


def _new_state(offer: Offer) -> dict[str, object]:
    since = sa.case((offers.c.state == offer.state, offers.c.since), else_=sa.literal(offer.since, Moment))
    return {"state": offer.state, "since": since}
