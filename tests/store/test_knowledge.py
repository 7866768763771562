from decimal import Decimal

from openfang.host.store.knowledge import Entity, Graph, PriceSeen, Relation


def edges(*triples):
    return Graph(relations=[Relation(source=s, relation=r, target=t, origin="test") for s, r, t in triples])


async def test_a_query_follows_several_hops_and_survives_cycles(store):
    await store.knowledge.add(edges(("a", "likes", "b"), ("b", "likes", "c"), ("c", "likes", "a"), ("a", "owns", "x")))

    async def ends(**query):
        return sorted(edge.source + edge.target for edge in await store.knowledge.query(**query))

    assert await ends(source="A") == ["ab", "ax"]
    assert await ends(source="a", relation="likes", max_depth=5) == ["ab", "bc", "ca"]
    assert await ends(target="c", max_depth=2) == ["ab", "bc"]
    assert await ends(source="a", target="c", max_depth=2) == ["ab", "bc"]


async def test_a_product_seen_twice_is_one_entity_with_a_history(store):
    for name, price in [("Blue  Mug", "9.10"), ("blue mug", "8.50")]:
        seen = PriceSeen(product=name, shop="s", url="u", price=Decimal(price), origin="test")
        await store.knowledge.add(
            Graph(entities=[Entity(name=name, properties={price: 1}, origin="test")], prices=[seen])
        )

    (mug,) = (await store.knowledge.export()).entities
    assert (mug.entity_type, mug.properties) == ("product", {"9.10": 1, "8.50": 1})
    assert [str(seen.price) for seen in await store.knowledge.history("mugs")] == ["9.10", "8.50"]


async def test_the_lowest_price_of_each_currency_outlasts_any_number_of_later_ones(store):
    sightings = [("10.00", "USD"), ("9.50", "USD"), ("11", "EUR"), ("100", "USD"), ("12", "USD"), ("13", "USD")]
    seen = [
        PriceSeen(product="Mug", shop="s", url="u", price=Decimal(price), currency=currency, origin="test")
        for price, currency in sightings
    ]
    await store.knowledge.add(Graph(prices=[*seen, seen[0].model_copy(update={"product": "Cup", "price": Decimal(1)})]))

    assert [str(each.price) for each in await store.knowledge.history("mug", limit=2)] == ["9.50", "11", "12", "13"]
