"""Whether Chromium keeps pages in its sandbox. No failure turns it off."""

import os
import re
import sys

from openfang.core.policy import BrowserOptions

NO_SANDBOX = "--no-sandbox"
SANDBOX_FIX = (
    "Use a Chrome or Chromium from your system's packages (OPENFANG_BROWSER), or allow unprivileged user namespaces. "
    f"To let pages run without it, set OPENFANG_BROWSER_ARGS={NO_SANDBOX}."
)
_FAILURE = re.compile(
    r"no usable sandbox|sandboxing failed|SUID sandbox|sandbox initialization failed|failed to move to new namespace",
    re.IGNORECASE,
)


def why_unsandboxed(options: BrowserOptions) -> str | None:
    """Say why the sandbox is off. None where it is on."""
    if NO_SANDBOX in options.args:
        return f"you chose {NO_SANDBOX}"
    if sys.platform != "win32" and os.geteuid() == 0:
        return "Chromium has none as root"
    return None


def is_sandbox_failure(launch_error: str) -> bool:
    return bool(_FAILURE.search(launch_error))
