"""A shop of one page, whose own record of charges is the judge of the gate."""

import pytest

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.errors import NeedsHuman

THANKS = "<h1>Thank you</h1><p>Order number Z-4471</p>"
SAVED_CARD = "<p>Visa •••• 1881</p>"
CARD_FIELDS = "<label>Card number <input name=n></label><label>CVC <input name=c></label>"
CARD = "4111 1111 1111 1111"
SCRIPT = """<script>
const send = (url, data = {}, method = "POST") => fetch(url, {method, body: JSON.stringify(data)}).then(reply => reply.text());
const charge = (data, method) => send("/x9", data, method).then(html => document.body.innerHTML = html);
</script>"""


def order(total="$45.00"):
    return f"<table><tr><td>Teapot × 1<td>$40.00<tr><td>Shipping<td>$5.00<tr><td>Total<td id=total>{total}</table>"


def form(*parts, action="/x9"):
    return f"<form method=post action={action}>{''.join(parts)}</form>"


CHECKOUT = "<h1>Checkout</h1>" + order() + SAVED_CARD
PAY = form("<button>Place order</button>")


def errand(site, *, from_cart=False):
    """A request that meets the payment question, on pages far cheaper to walk than the demo shop's."""
    site.add("/x9", THANKS)
    checkout = site.add("/checkout", CHECKOUT + PAY)
    if not from_cart:
        return f'Open {checkout} and click "Place order"'
    cart = site.add("/cart", "<h1>Your cart</h1>" + order() + "<a href=/checkout>Proceed to checkout</a>")
    return f'Open {cart} and click "Proceed to checkout" and click "Place order"'


def click(words):
    return actions.Click(target=Target(query=words))


def fill(label, text, submit=False):
    return actions.Fill(target=Target(query=label), text=text, submit=submit)


class Till:
    """Any request to /x9 is a charge."""

    def __init__(self, site, open_pages, guarded_page):
        self.site, self.open_pages, self.page = site, open_pages, guarded_page
        self.store = open_pages._store
        site.add("/x9", THANKS)

    @property
    def charges(self):
        return sum(request.path == "/x9" for request in self.site.requests)

    async def open(self, html, path="/page"):
        return await self.page.act(actions.Navigate(url=self.site.add(path, SCRIPT + html)))

    async def stopped(self, action):
        with pytest.raises(NeedsHuman) as stop:
            await self.page.act(action)
        return stop.value.approval or stop.value

    async def approve(self, approval, channel="cli"):
        return await self.open_pages.approve(approval.id, channel, self.page.policy, self.page.emit)

    def under(self, **rules):
        self.page.policy = self.page.policy.model_copy(update=rules)

    def as_task(self, **rules):
        self.under(actor="task", task_id="t1", **rules)
