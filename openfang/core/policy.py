"""How a browser is launched, and the rules that one page works under."""

from typing import Literal

from pydantic import Field

from openfang.core.approvals import USUAL_CHANNELS, Channel
from openfang.core.data import Data
from openfang.core.money import Money

DEFAULT_PROFILE = "default"
ATTACHED_PROFILE = "attached"  # the user's own running Chrome
DEFAULT_DOWNLOAD_MB = 500


class BrowserOptions(Data, frozen=True):
    headless: bool = True
    executable_path: str | None = None
    proxy: str | None = Field(default=None, repr=False)
    user_agent: str | None = None
    args: tuple[str, ...] = ()
    display: tuple[tuple[str, str], ...] = ()  # for a window: the variables that name the screen of whoever asked


class Policy(Data, frozen=True):
    actor: Literal["task", "direct"] = "direct"
    task_id: str | None = None
    request: str = ""  # an outline favours the lines that it is about
    browser: BrowserOptions = BrowserOptions()

    approval_mode: bool = True
    ask_before: Literal["payments", "submits"] = "payments"
    channels: tuple[Channel, ...] = USUAL_CHANNELS
    expire_hours: float = 24
    max_per_purchase: Money | None = None  # with no currency, it is compared with bare numbers
    max_per_day: Money | None = None

    allow: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()
    named_hosts: tuple[str, ...] = ()  # hosts that the user gave, in a request or in [sites]
    own_ports: tuple[int, ...] = ()
    max_download_mb: float = DEFAULT_DOWNLOAD_MB

    max_pages: int | None = None
    allow_typing: bool = True
    http_sign_in: bool = True  # a server's request for a password is answered from the vault
    wait_seconds: float | None = None  # a fixed pause after a click or a navigation; None settles by observation
    screenshot_on_action: bool = False
    timeout_seconds: float = 30
    retry_navigation: bool = True  # once, after a timeout
