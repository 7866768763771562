"""Questions and payments in the states that tests of the ledger begin from."""

import threading

from tests.support.site import Response
from tests.support.till import THANKS, errand
from tests.support.waiting import eventually

BILL = """<h1>Add a bill</h1><label>Amount <input name=a value=45></label>
<button onclick="fetch('/bills', {method: 'POST'})">Pay</button>"""


def bookkeeping(site):
    """A request that is asked about as a payment, and only posts to /bills."""
    site.add("/bills", "<h1>Bills</h1><p>The bill has been added.</p>")
    return f'Open {site.add("/bill", BILL)} and click "Pay"'


def unanswered_errand(site):
    """A request whose payment ends as unknown."""
    request = errand(site)
    site.add("/x9", Response("<h1>Something broke</h1>", 500))
    return request


class SlowShop:
    """It answers an order only when the test lets it."""

    def __init__(self, site, answer=THANKS):
        self.request, self._site, self._released = errand(site), site, threading.Event()
        site.add("/x9", lambda _: self._released.wait(60) and answer)

    async def has_the_order(self):
        await eventually(lambda: self._site.received("/x9"))

    def answer(self):
        self._released.set()
