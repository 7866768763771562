"""Conversations; the site's own record is the judge."""

from openfang.core.tasks import TaskSpec
from tests.support.model import call
from tests.support.site import Response
from tests.support.till import errand


async def test_no_leaves_the_cart_filled_and_gives_its_address(hand, shop):
    stop = await hand.say(f"Add the blue mug to cart on {shop.url}")
    assert "**Purchase Approval Required**" in stop.answer and stop.approval.kind == "checkout"

    declined = await hand.say("no")
    assert declined.ok and declined.answer.endswith(f"You can resume this cart at: {shop.url.rstrip('/')}/cart")
    assert (len(shop.cart_lines), shop.orders) == (1, [])


async def test_anything_but_a_yes_is_a_no(hand, site):
    stop = await hand.say(errand(site, from_cart=True))
    await hand.say("yes but first take a screenshot")
    assert (await hand.store.approvals.get(stop.approval.id)).state == "rejected"


async def test_a_yes_pays_only_for_a_question_that_was_shown(hand, site):
    hand.set(approval_mode=False)
    stop = await hand.say(errand(site))
    assert stop.approval.kind == "payment"

    early = await hand.runtime.chats.send(TaskSpec(request="yes", mode="chat", chat="test"), hand.shell, shown=None)
    assert (early.status, early.warnings[0].code, site.received("/x9")) == ("needs_human", "early_yes", [])

    paid = await hand.say("yes")
    assert (paid.status, paid.approval.state, len(site.received("/x9"))) == ("done", "confirmed", 1)
    assert [edge.target for edge in await hand.store.knowledge.query(relation="contains")] == ["Teapot"]

    await hand.say("yes")
    assert len(site.received("/x9")) == 1


async def test_an_approval_that_expired_ends_its_task(hand, site):
    hand.configure("approvals.expire_hours", 1e-9)
    stop = await hand.say(errand(site, from_cart=True))
    await hand.runtime.tidy()
    assert (await hand.store.tasks.get(stop.id)).result.status == "error"


async def test_a_password_with_no_site_named_is_for_the_page_that_the_chat_is_on(hand, model, site):
    form = site.add("/form", '<form method="post" action="/in"><input type="password" aria-label="Secret" name="p">')
    start = site.add("/", Response(status=302, headers={"Location": form.replace(site.url, site.other_origin)}))
    hand.use(model)
    model.script = [call("browser_navigate", url=start), "It is open."]
    await hand.say(f"Open {start}")

    for number, message in enumerate(
        ["Log in to my bank with password wrong-place-1", "My password is right-place-2"], 1
    ):
        typing = call("browser_type", selector="Secret", text=f"{{{{vault:password-{number}}}}}", submit=True)
        model.script = [typing, "Tried."]
        await hand.say(message)

    assert [request.form for request in site.received("/in")] == [{"p": "right-place-2"}]
