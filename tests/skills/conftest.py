import pytest

from openfang.core.actions import Navigate
from tests.support.corner_shop import CornerShop


@pytest.fixture
async def corner(guarded_page, site):
    """The shop is open, under a task's rules, with no question before the checkout."""
    shop = CornerShop(site)
    guarded_page.policy = guarded_page.policy.model_copy(
        update={"actor": "task", "task_id": "t1", "approval_mode": False}
    )
    await guarded_page.act(Navigate(url=shop.url))
    return shop
