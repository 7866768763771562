from datetime import datetime

import pytest

from tests.support.site import Site

NOT_SOON = f"every day at {(datetime.now().hour + 12) % 24}:00"  # or it may come due during a test


@pytest.fixture
def receiver(hand):
    with Site() as receiver:
        receiver.add("/notify", {})
        receiver.told = lambda: [request.json for request in receiver.received("/notify")]
        hand.configure("notify.urls", f"json://127.0.0.1:{receiver.server_port}/notify")
        yield receiver


@pytest.fixture
def create(hand):
    async def create(prompt, spec=NOT_SOON, **options):
        return (await hand.services.schedules.create(hand.services.config(hand.shell), spec, prompt, **options))["id"]

    return create
