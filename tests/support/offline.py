"""Keeps tests and benchmarks on this machine: no model is looked for, and Chromium resolves loopback only."""

import shlex

from openfang.core.policy import BrowserOptions

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost"
OFFLINE_OPTIONS = BrowserOptions(args=(LOOPBACK_ONLY,))
OFFLINE_BROWSER = {"OPENFANG_BROWSER_ARGS": shlex.quote(LOOPBACK_ONLY)}
OFFLINE = {"OPENFANG_MODEL": "builtin", **OFFLINE_BROWSER}
