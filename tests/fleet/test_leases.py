from datetime import timedelta

import pytest

from openfang.core.errors import UserError
from openfang.host.fleet.shared import fleet_cipher
from openfang.host.store import Store
from openfang.host.store.fleet import LeaseLost
from openfang.system.home import Home


async def test_a_worker_whose_lease_was_ended_can_write_nothing(database_url, home):
    async with await Store.open(database_url, home) as worker, await Store.open(database_url, home) as daemon:
        await worker.workers.join("worker/a", 1, timedelta(seconds=-1))
        assert await worker.approvals.begin_submit("task", "one form")
        assert await daemon.workers.expire(timedelta(0)) == {}
        with pytest.raises(LeaseLost):
            await worker.approvals.begin_submit("task", "another")
        with pytest.raises(LeaseLost):
            await worker.approvals.dispatch("any", lambda _: None)


async def test_a_machine_without_the_key_is_told_where_to_get_it(database_url, home, tmp_path):
    async with await Store.open(database_url, home) as store:
        sealed = (await fleet_cipher(home, store)).encrypt(b"login")
        other = Home(tmp_path / "other")
        with pytest.raises(UserError, match=r"Copy fleet\.key"):
            await fleet_cipher(other, store)
        (other.root / "fleet.key").write_text((home.root / "fleet.key").read_text() + "\r\n")
        assert (await fleet_cipher(other, store)).decrypt(sealed) == b"login"
