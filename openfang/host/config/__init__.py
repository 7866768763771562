"""The user's files and environment, as validated models. Read afresh for every task."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import tzlocal

from openfang.core.errors import UserError
from openfang.core.policy import BrowserOptions, Policy
from openfang.host.config.hands import InstalledHand, load_hand
from openfang.host.config.main_file import MainFile, read_main_file
from openfang.system.command_lines import split_words
from openfang.system.desktop import display_of
from openfang.system.home import Home


@dataclass(frozen=True)
class Shell:
    """The environment and working folder of whoever asked, which need not be the daemon's."""

    environ: Mapping[str, str] = field(default_factory=lambda: dict(os.environ), repr=False)
    cwd: Path = field(default_factory=Path.cwd)


@dataclass(frozen=True)
class Config:
    home: Home
    shell: Shell
    file: MainFile
    hand: InstalledHand
    own_ports: tuple[int, ...] = ()

    @classmethod
    def load(
        cls, home: Home, shell: Shell | None = None, hand: str = "browser", own_ports: tuple[int, ...] = ()
    ) -> "Config":
        return cls(home, shell or Shell(), read_main_file(home), load_hand(home, hand), own_ports)

    @property
    def timezone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.file.timezone or self.shell.environ.get("TZ", "").lstrip(":"))
        except (KeyError, ValueError, OSError):
            return tzlocal.get_localzone()

    @property
    def browser(self) -> BrowserOptions:
        chosen, environ = self.hand.choices.agent.browser, self.shell.environ
        try:
            args = split_words(environ.get("OPENFANG_BROWSER_ARGS", ""))
        except ValueError as error:
            raise UserError(f"OPENFANG_BROWSER_ARGS cannot be read: {error}.") from None
        headless = self.hand.settings.get("headless") != "false"
        return BrowserOptions(
            headless=headless,
            display=() if headless else display_of(environ),
            executable_path=environ.get("OPENFANG_BROWSER") or chosen.executable_path,
            proxy=chosen.proxy,
            user_agent=chosen.user_agent,
            args=(*chosen.args, *args),
        )

    @property
    def folders(self) -> tuple[Path, ...]:
        """Where a task may read and write, besides the workspace."""
        return tuple(Path(folder).expanduser() for folder in self.file.files.allow)

    @property
    def max_pages(self) -> int:
        return int(self.hand.settings.get("max_pages_per_task", 20))

    def policy(self, actor: Literal["task", "direct"] = "direct", named_hosts: tuple[str, ...] = ()) -> Policy:
        settings = self.hand.settings
        wait = settings.get("default_wait", "auto")
        return Policy(
            actor=actor,
            browser=self.browser,
            approval_mode=settings.get("approval_mode") != "false",
            **self.file.approvals.model_dump(exclude={"currency"}) | self.file.approvals.caps,
            **self.file.domains.model_dump(),
            named_hosts=(*named_hosts, *(urlsplit(url).hostname or "" for url in self.file.sites.values())),
            own_ports=self.own_ports,
            max_download_mb=self.file.files.max_download_mb,
            max_pages=self.max_pages if actor == "task" else None,
            wait_seconds=None if wait == "auto" else float(wait),
            screenshot_on_action=settings.get("screenshot_on_action") == "true",
        )
