"""Sets up `.venv` and a browser with nothing but Python and pip, then runs one thing in it.

python scripts/bootstrap.py demo [ARGS]    the demo
python scripts/bootstrap.py test [ARGS]    the tests; ARGS go to pytest
python scripts/bootstrap.py lint           ruff, mypy and the import rules; ESLint and tsc, which need Node.js
python scripts/bootstrap.py install        only the set-up
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
DOWNLOAD_SECONDS = 300
TEST_PROCESSES = min((os.cpu_count() or 1) + 1, 4)  # one more than the cores, as tests also wait
PACKAGE_MANAGERS = {
    "apt-get": [["update", "-qq"], ["install", "-y", "-qq", "chromium"]],
    "dnf": [["install", "-y", "chromium"]],
    "pacman": [["-S", "--noconfirm", "chromium"]],
    "zypper": [["install", "-y", "chromium"]],
}
HEADLESS_SHELL = ["install", "-y", "-qq", "chromium-headless-shell"]  # most tests use it, if it is there
LINTERS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]]
NODE_MODULES = ROOT / "node_modules"
JAVASCRIPT_LINTERS = [
    ["eslint/bin/eslint.js", "--max-warnings=0", "--no-error-on-unmatched-pattern", "openfang", "dashboard"],
    ["typescript/bin/tsc"],
]


def succeeds(*command: str, quiet: bool = False, timeout: "float | None" = None) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quiet, timeout=timeout).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def install_packages(extra: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes())
    stamps = [VENV / f"installed{name}-{wanted.hexdigest()[:12]}" for name in (extra, "[dev]")]
    if any(stamp.exists() for stamp in stamps):
        return
    print("Installing packages into .venv; the first time takes a few minutes...", flush=True)
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        create_environment()
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", f".{extra}"):
        sys.exit("pip could not install the packages; its message is above.")
    stamps[0].touch()


def create_environment() -> None:
    if succeeds(sys.executable, "-m", "venv", str(VENV), quiet=True):
        return
    # Debian's Python comes without ensurepip, so the pip that is here installs one.
    venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if not succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip"):
        sys.exit("Could not create .venv. Install Python's venv module (on Debian: apt install python3-venv).")


def install_javascript_linters() -> None:
    npm = shutil.which("npm")
    if not npm:
        sys.exit("The JavaScript was not checked. Install Node.js 18.18 or newer, with npm (Debian: apt install npm).")
    wanted = hashlib.sha256((ROOT / "package.json").read_bytes())
    stamp = NODE_MODULES / f".installed-{wanted.hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Installing ESLint and TypeScript into node_modules...", flush=True)
    options = ["--include=dev", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
    if not succeeds(npm, "install", *options):
        sys.exit("npm could not install the linters; its message is above.")
    stamp.touch()


def lint() -> bool:
    passed = [succeeds(str(BIN / linter), *options) for linter, *options in LINTERS]
    install_javascript_linters()
    passed += [succeeds("node", str(NODE_MODULES / linter), *options) for linter, *options in JAVASCRIPT_LINTERS]
    return all(passed)


def has_browser() -> bool:
    find = "import os, openfang.web.engine.locate as l; l.find_browser(os.environ.get('OPENFANG_BROWSER'))"
    return succeeds(PYTHON, "-c", find, quiet=True)


def install_browser(for_tests: bool) -> None:
    if has_browser():
        return
    if chosen := os.environ.get("OPENFANG_BROWSER"):
        sys.exit(f"OPENFANG_BROWSER names {chosen}, which is not a program. Correct it, or unset it.")
    print("No Chrome, Chromium or Edge here; downloading Playwright's Chromium...", flush=True)
    playwright = (PYTHON, "-m", "playwright")
    if succeeds(*playwright, "install", "--no-shell", "chromium", quiet=True, timeout=DOWNLOAD_SECONDS):
        if sys.platform == "linux":
            succeeds(*playwright, "install-deps", "chromium")
    elif manager := next(filter(shutil.which, PACKAGE_MANAGERS), None):
        print(f"That download cannot be reached; installing chromium with {manager}...", flush=True)
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        extra = [HEADLESS_SHELL] if for_tests and manager == "apt-get" else []
        for arguments in (*PACKAGE_MANAGERS[manager], *extra):
            succeeds(*(["sudo"] if os.geteuid() else []), manager, *arguments)
    if not has_browser():
        sys.exit("No browser could be installed. Install Chrome, Chromium or Edge, or set OPENFANG_BROWSER.")


def main(action: str = "", *arguments: str) -> int:
    if action not in ("demo", "test", "lint", "install"):
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036  (this script may be started by any Python)
        sys.exit("OpenFang needs Python 3.11 or newer.")
    install_packages("[dev]" if action in ("test", "lint") else "")
    if action == "lint":
        return 0 if lint() else 1
    install_browser(for_tests=action == "test")
    if action == "install":
        print(f"Ready: {BIN / 'openfang'}")
        return 0
    module = ["openfang", "demo"] if action == "demo" else ["pytest", "-n", str(TEST_PROCESSES), "-q"]
    with subprocess.Popen([PYTHON, "-m", *module, *arguments], cwd=ROOT) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # it got the Ctrl-C too, and is cleaning up
                continue


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
