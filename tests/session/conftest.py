import pytest

from tests.support.till import Till


@pytest.fixture
def till(site, sessions, session, monkeypatch):
    monkeypatch.setattr("openfang.session.payment.QUIET_SECONDS", 0.5)
    return Till(site, sessions, session)
