"""A Playwright `Page` for a named page of `openfang browse`, for scripts that need the whole API."""

from typing import Any

from openfang.client import Client, Failed


def playwright_page(playwright: Any, name: str | None = None) -> Any:
    """`playwright` is what `sync_playwright()` gives. The page outlives the script.

    The gate does not see this page's clicks, only the requests that they send.
    """
    shared = Client().post("/api/browse/share", page=name)
    for context in playwright.chromium.connect(shared["endpoint"]).contexts:
        for page in context.pages:
            session = context.new_cdp_session(page)
            target = session.send("Target.getTargetInfo")["targetInfo"]["targetId"]
            session.detach()
            if target == shared["target"]:
                return page
    raise Failed("The page closed before the script reached it.")
