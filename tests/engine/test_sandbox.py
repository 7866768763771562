import os
import sys

import pytest

from openfang.core.errors import SetupError
from openfang.core.policy import BrowserOptions
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.sandbox import why_unsandboxed

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no root, and runs no shell script")


@pytest.mark.parametrize(
    ("user", "args", "reason"),
    [(1000, (), None), (0, (), "Chromium has none as root"), (1000, ("--no-sandbox",), "you chose --no-sandbox")],
)
def test_only_root_and_the_users_choice_turn_it_off(monkeypatch, user, args, reason):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    assert why_unsandboxed(BrowserOptions(args=args)) == reason


async def test_a_browser_whose_sandbox_fails_is_not_started_without_it(home, tmp_path, monkeypatch):
    program, launches = tmp_path / "chromium", tmp_path / "launches"
    program.write_text(f'#!/bin/sh\necho "$@" >> {launches}\necho "No usable sandbox!" >&2\nexit 1\n')
    program.chmod(0o755)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    browsers = Browsers(home)

    with pytest.raises(SetupError, match=r"cannot start its sandbox.*OPENFANG_BROWSER_ARGS=--no-sandbox"):
        await browsers.open_tab(None, BrowserOptions(executable_path=str(program), user_agent="test"))
    await browsers.close()

    assert "--no-sandbox" not in launches.read_text()
