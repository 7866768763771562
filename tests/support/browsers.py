"""Which program a test drives. With OPENFANG_BROWSER set, both are that one."""

import os
import shutil

from openfang.web.engine.locate import find_browser

_CHOSEN = os.environ.get("OPENFANG_BROWSER")

# What users get: for the browser layer, for what a profile keeps, and for each test with a daemon of its own.
FULL_BROWSER = find_browser(_CHOSEN)
# The same engine with no toolbar to draw, which saves a third of a page's CPU time.
LIGHT_BROWSER = (not _CHOSEN and shutil.which("chromium-headless-shell")) or FULL_BROWSER
