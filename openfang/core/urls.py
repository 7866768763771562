"""Web addresses as people type them."""

import ipaddress
import re
from urllib.parse import urlsplit

from openfang.core.errors import UserError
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
            url = f"{'http' if _is_local(urlsplit(f'//{url}').hostname or '') else 'https'}://{url}"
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
    """Of the whole URLs only: a bare name may stand for another host."""
    return re.findall(r"https?://(?:\[[0-9a-f:]+\]|[\w.-]*\w)(?::\d+)?", text)


def hosts_in(text: str) -> list[str]:
    return [(whole or bare).strip("[].").lower() for whole, bare in _NAMED_HOST.findall(text)]


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local"))


def shop_name(url: str) -> str:
    return urlsplit(url).netloc.removeprefix("www.")
