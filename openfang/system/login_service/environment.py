"""The variables of the shell that installed the service. They are kept in the home, since others may read a unit."""

import json
from collections.abc import Mapping
from pathlib import Path

from openfang.core.errors import UserError
from openfang.system.files import write_atomically
from openfang.system.home import Home

_KEPT = {
    *("OPENFANG_PORT", "OPENFANG_MODEL", "OPENFANG_BASE_URL", "OPENFANG_BROWSER", "OPENFANG_BROWSER_ARGS"),
    *("OPENFANG_DATABASE_URL", "OPENFANG_FLEET_KEY", "PATH", "TZ", "PLAYWRIGHT_BROWSERS_PATH", "XDG_CONFIG_HOME"),
    *("PYTHON_KEYRING_BACKEND", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE"),
}


def keep_environment(home: Home, environ: Mapping[str, str]) -> None:
    kept = {name: value for name, value in environ.items() if name.upper() in _KEPT}
    write_atomically(environment_file(home), json.dumps(kept, indent=2))


def kept_environment(home: Home) -> dict[str, str]:
    file = environment_file(home)
    try:
        kept = json.loads(file.read_bytes())
        if isinstance(kept, dict) and all(isinstance(value, str) for value in kept.values()):
            return kept
    except (OSError, ValueError):
        pass
    raise UserError(f"{file} is missing or damaged.", fix="Run `openfang service install` again.")


def environment_file(home: Home) -> Path:
    return home.data / "service.json"
