"""Real widget libraries from npm, bundled into pages. Packages and bundles are kept in build/widgets."""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from openfang.system.files import write_atomically

PACKAGES = (
    "@emotion/react@11.14.0",
    "@emotion/styled@11.14.1",
    "@mui/material@7.3.9",
    "@mui/x-date-pickers@8.29.5",
    "antd@5.29.3",
    "dayjs@1.11.23",
    "esbuild@0.28.2",
    "jquery@3.7.1",
    "react@18.3.1",
    "react-dom@18.3.1",
    "react-otp-input@3.1.1",
    "react-select@5.10.2",
    "select2@4.0.13",
)
_CACHE = Path(__file__).parents[2] / "build" / "widgets"
_NPM_OPTIONS = ("--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error")
_ESBUILD_OPTIONS = (
    "--bundle",
    "--minify",
    "--loader=jsx",
    "--jsx=automatic",
    "--loader:.css=text",
    "--log-level=error",
)


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Widgets:
    def __init__(self):
        self._folder = _CACHE / _digest(" ".join(PACKAGES))
        if not self._folder.exists():
            self._install()

    def script(self, source):
        """A script tag that holds this JSX and all that it imports."""
        bundle = self._folder / f"bundle-{_digest(source)}.js"
        if not bundle.exists():
            esbuild = shutil.which("esbuild", path=self._folder / "node_modules" / ".bin")
            built = subprocess.check_output([esbuild, *_ESBUILD_OPTIONS], input=source.encode(), cwd=self._folder)
            write_atomically(bundle, built)
        return f"<script>{bundle.read_text(encoding='utf-8')}</script>"

    def react(self, source):
        """A page that shows the source's `App`."""
        imports = 'import {createRoot} from "react-dom/client"; import {useState} from "react";'
        return "<div id=root></div>" + self.script(f"{imports} {source}; createRoot(root).render(<App/>)")

    def _install(self):
        """Into a folder of its own, so that no other test process meets half an installation."""
        _CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_CACHE) as scratch:
            (staged := Path(scratch, "widgets")).mkdir()
            subprocess.run([shutil.which("npm"), "install", *_NPM_OPTIONS, "--prefix", staged, *PACKAGES], check=True)
            try:
                staged.rename(self._folder)
            except OSError:
                if not self._folder.exists():  # else another process was quicker
                    raise
