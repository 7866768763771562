import asyncio

from openfang.core.actions import Click, Navigate, Target
from openfang.core.policy import Policy
from tests.support.waiting import eventually


async def test_a_cart_waits_while_another_task_is_in_its_checkout(open_pages, site, browser_options):
    site.add("/cart/add", "<h1>Added</h1>")
    site.add("/checkout", "<h1>Your address</h1>")
    page = site.add(
        "/", "<form method=post action=/cart/add><button>Add to cart</button></form><a href=/checkout>Checkout</a>"
    )
    first, second = (
        open_pages.open(
            f"task:{name}",
            "default",
            Policy(actor="task", task_id=name, approval_mode=False, browser=browser_options),
            lambda _: None,
        )
        for name in ("first", "second")
    )
    await first.act(Navigate(url=page))
    await second.act(Navigate(url=page))
    await first.act(Click(target=Target(query="Checkout")))

    adding = asyncio.create_task(second.act(Click(target=Target(query="Add to cart"))))
    await eventually(
        lambda: adding.done() or any(released._waiters for _, released in open_pages.carts._holders.values())
    )
    assert site.received("/cart/add") == []
    open_pages.carts.release("first")
    await adding
    assert len(site.received("/cart/add")) == 1
