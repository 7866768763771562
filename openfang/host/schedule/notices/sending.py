"""One notice to one address of notify.urls, in a size that its service takes. Every function blocks."""

import logging
import sys
from typing import TYPE_CHECKING

from openfang.core.errors import OpenFangError, SetupError
from openfang.core.text import one_line, printable
from openfang.host.schedule.notices import desktop_notices

if TYPE_CHECKING:
    from apprise import Apprise

MAX_PARTS = 6  # a service may cost money for each, and Apprise pauses between them
_LEFT_OUT = " [… the rest is in `openfang inbox`] "


def scheme_of(url: str) -> str:
    """All of an address that may be shown. The rest may be a token."""
    scheme, has_one, _ = url.partition("://")
    return one_line(scheme, 20).lower() if has_one else "unreadable"


def check(url: str) -> None:
    """Raises OpenFangError if nothing could be sent there. Sends nothing."""
    if not _through_apprise(url):
        desktop_notices.check_desktop()


def send(url: str, title: str, body: str) -> None:
    """Raises OpenFangError with the reason."""
    title, body = one_line(title, 250), printable(body)
    if not (target := _through_apprise(url)):
        return desktop_notices.show_on_desktop(title, _shortened(body, desktop_notices.LONGEST))
    service = target[0]
    if 0 < service.body_max_line_count <= body.count("\n") + 1:  # Apprise would drop the later lines
        body = " · ".join(filter(None, body.splitlines()))
    if service.overflow_mode == "split":
        parts = 1 if scheme_of(url) in desktop_notices.SCHEMES else MAX_PARTS
        body = _shortened(body, service.body_maxlen * parts)
    with target.notify(title=title, body=body, body_format="text", log_level=logging.WARNING) as result:
        if not result:
            said = [entry.message for entry in result.logs()]
            raise OpenFangError(one_line(said[0]) if said else "The service did not take it.")
    return None


def _through_apprise(url: str) -> "Apprise | None":
    """None for a desktop that Apprise cannot reach as it is installed."""
    import apprise  # slow to import, and most daemons never notify

    scheme = scheme_of(url)
    is_desktop = scheme in desktop_notices.SCHEMES
    if is_desktop and sys.platform == "win32" and scheme != "windows":
        url = "windows://"
    if "overflow=" not in url:  # a service refuses what is over its limit
        url += f"{'&' if '?' in url else '?'}overflow=split"
    target = apprise.Apprise(asset=apprise.AppriseAsset(app_id="OpenFang", app_desc="OpenFang Browser Hand"))
    if target.add(url) and getattr(target[0], "notify_path", True):  # a Mac's needs terminal-notifier
        return target
    if not is_desktop:
        fix = "Check its form in Apprise's list of services, which also names any package that it needs."
        raise SetupError(f"Apprise cannot use the {scheme} address in notify.urls.", fix=fix)
    if sys.platform == "win32":
        raise SetupError("A desktop notice needs pywin32.", fix="Run `pip install pywin32`.")
    return None


def _shortened(text: str, limit: int) -> str:
    """Shorten a notice and keep its end, since a link is there."""
    if len(text) <= limit:
        return text
    room = max(limit - len(_LEFT_OUT), 0)
    last_line = text.rpartition("\n")[2]
    end = last_line if len(last_line) <= room // 2 else last_line[len(last_line) - room // 2 :]
    return text[: room - len(end)] + _LEFT_OUT + end
