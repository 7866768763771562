import pytest

from openfang.core.approvals import Exemption
from openfang.core.data import new_id
from openfang.core.errors import NotFoundError

ADD_BILL = Exemption(origin="https://books.example", path="/bills", control="Add", target="https://books.example/add")


async def test_an_exemption_covers_only_that_control_of_that_page(store):
    assert not await store.exemptions.covers(ADD_BILL)

    await store.exemptions.add(ADD_BILL, "cli")

    assert await store.exemptions.covers(ADD_BILL)
    for field in Exemption.model_fields:
        assert not await store.exemptions.covers(ADD_BILL.model_copy(update={field: "other"}))


async def test_the_first_answer_is_kept_until_it_is_withdrawn(store):
    await store.exemptions.add(ADD_BILL, "chat")
    await store.exemptions.add(ADD_BILL, "dashboard")
    (kept,) = await store.exemptions.list()
    assert (kept.control, kept.channel) == ("Add", "chat")

    assert await store.exemptions.withdraw(kept.id) == kept

    assert not await store.exemptions.covers(ADD_BILL)
    with pytest.raises(NotFoundError, match="approvals exemptions"):
        await store.exemptions.withdraw(kept.id)


async def test_a_page_may_have_a_very_long_path(store):
    long = ADD_BILL.model_copy(update={"path": "/".join(new_id() for _ in range(1000))})

    await store.exemptions.add(long, "cli")

    assert await store.exemptions.covers(long)
