"""Questions and payments in the states that tests of the ledger begin from."""

import threading

import sqlalchemy as sa

from openfang.core.approvals import Exemption
from openfang.store import Store
from openfang.store.approvals import approvals
from openfang.store.tasks import tasks
from tests.support.site import Response
from tests.support.till import THANKS, errand
from tests.support.waiting import eventually

BILL = """<h1>Add a bill</h1><label>Amount <input name=a value=45></label>
<button onclick="fetch('/bills', {method: 'POST'})">Pay</button>"""


def bookkeeping(site):
    """A request that is asked about as a payment, and only posts to /bills."""
    site.add("/bills", "<h1>Bills</h1><p>The bill has been added.</p>")
    return f'Open {site.add("/bill", BILL)} and click "Pay"'


async def allow_third_answer(home, approval_id, database_url=None):
    """Gives the question an exemption, whatever the gate made of its page."""
    async with await Store.open(database_url, home) as store:
        asked = await store.approvals.get(approval_id)
        exemption = asked.exemption or Exemption(origin=asked.origin, path="/bill", control=asked.control)
        body = asked.model_copy(update={"exemption": exemption}).model_dump(mode="json")

        def write(db):
            db.execute(approvals.update().filter_by(id=asked.id).values(approval=body))
            if result := db.scalar(sa.select(tasks.c.result).filter_by(id=asked.task_id)):
                db.execute(tasks.update().filter_by(id=asked.task_id).values(result=result | {"approval": body}))

        store.database.transact(write, writing=True)
    return exemption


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
