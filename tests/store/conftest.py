import pytest

from openfang.host.store import Store


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.xdist_group("postgresql"))])
async def store(request, home):
    url = request.getfixturevalue("database_url") if request.param == "postgresql" else None
    async with await Store.open(url, home) as store:
        yield store
