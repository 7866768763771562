"""Web addresses as people type them."""

import re
from urllib.parse import urlsplit

from openfang.core.errors import UserError
from openfang.core.hosts import defaults_to_http
from openfang.core.text import one_line

_HOST = r"(?:localhost|\[[0-9a-f:]+\]|\d{1,3}(?:\.\d{1,3}){3}|(?:[\w-]+\.)+[^\W\d_][\w-]+)"
_BARE_ADDRESS = re.compile(rf"(?:{_HOST}(?::\d+)?|[\w-]+:\d+)(?:[/?#]\S*)?", re.IGNORECASE)
_NAMED_HOST = re.compile(rf"https?://(\[[0-9a-f:]+\]|[\w.-]+)|(?<![\w@.-])({_HOST})", re.IGNORECASE)


def is_address(text: str) -> bool:
    """True for "shop.example/cart" and for anything with a scheme; false for a name such as "Best Buy"."""
    return bool(_BARE_ADDRESS.fullmatch(text) or re.match(r"[a-z][\w+.-]*:\S", text, re.IGNORECASE))


def web_url(text: str) -> str:
    """A whole http or https URL. One with no scheme gets https, or http if it is on the local network."""
    url = text.strip()
    try:
        if _BARE_ADDRESS.fullmatch(url):
            host = urlsplit(f"//{url}").hostname or ""
            url = f"http://{url}" if defaults_to_http(host) else f"https://{url}"
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and " " not in parts.netloc and parts.port != 0:
            return url
    except ValueError:
        pass
    raise UserError(f"{one_line(text, 80)!r} is not a web address.", fix="Write one such as https://example.com/page.")


def origin_of(url: str) -> str:
    """Scheme, host and port, as a browser writes them."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix({"http": ":80", "https": ":443"}.get(parts.scheme, ""))
    return f"{parts.scheme}://{host}"


def origins_in(text: str) -> list[str]:
    """Find the origins of the whole URLs in a text. A bare name is left out, since it may stand for another host."""
    return re.findall(r"https?://(?:\[[0-9a-f:]+\]|[\w.-]*\w)(?::\d+)?", text)


def hosts_in(text: str) -> list[str]:
    return [(whole or bare).strip("[].").lower() for whole, bare in _NAMED_HOST.findall(text)]


def shop_name(url: str) -> str:
    """Return the host and port without "www.". The knowledge graph stores shops under this name."""
    return urlsplit(url).netloc.removeprefix("www.")
