import pytest

FACTS = {"cable": "a USB-C cable for $20", "owner": "John's brother", "tea": "我喜欢绿茶和咖啡", "site": "shop.example"}


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("USB-C", "cable"),
        ("$20", "cable"),
        ("John's", "owner"),
        ("绿茶", "tea"),
        ("你喜欢绿茶吗", "tea"),
        ("shop.example?", "site"),
    ],
)
async def test_recall_finds_awkward_words(store, query, key):
    for name, value in FACTS.items():
        await store.memory.set("browser", name, value, "user")
    assert [fact.key for fact in await store.memory.search("browser", query)] == [key]


async def test_recall_ranks_and_follows_corrections(store):
    await store.memory.set("browser", "a", "running late", "user")
    await store.memory.set("browser", "b", "running shoes size 10", "user")
    await store.memory.set("other", "c", "running shoes", "user")
    assert [fact.key for fact in await store.memory.search("browser", 'running "shoes')] == ["b", "a"]

    await store.memory.set("browser", "b", "sandals", "user")
    await store.memory.delete("browser", "a")
    assert await store.memory.search("browser", "running") == []


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("muller", ["doctor"]),
        ("MÜLLER", ["doctor"]),
        ("strasse", ["doctor"]),
        ("lodz", ["born"]),
        ("ян", ["брат"]),
        ("ЯН", ["брат"]),
        ("где живёт Ян", ["брат"]),
        ("muller Ян", ["doctor", "брат"]),
        ("muller на", ["doctor"]),
    ],
)
async def test_recall_minds_neither_case_nor_accents_nor_a_words_length(store, query, keys):
    facts = {"doctor": "Dr Müller, Hauptstraße 1", "born": "Łódź", "брат": "Ян, машина"}
    for name, value in facts.items():
        await store.memory.set("browser", name, value, "user")
    assert [fact.key for fact in await store.memory.search("browser", query)] == keys
