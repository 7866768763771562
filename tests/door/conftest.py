import pytest

from tests.support.till import Till


@pytest.fixture
def till(site, open_pages, guarded_page, monkeypatch):
    monkeypatch.setattr("openfang.web.door.payment.QUIET_SECONDS", 0.5)
    return Till(site, open_pages, guarded_page)
