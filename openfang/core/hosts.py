"""A URL's host as a browser reads it, and the registrable site that it belongs to."""

import contextlib
import ipaddress
import socket
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address

_PLAIN_HTTP_SUFFIXES = (".localhost", ".local")
_PRIVATE_SUFFIXES = (*_PLAIN_HTTP_SUFFIXES, ".internal", ".lan", ".home.arpa")


@lru_cache(maxsize=1024)
def host_of(url: str) -> str:
    """The host as a browser reads it: past backslashes, user names, escapes, full-width digits and a final dot."""
    host = urlsplit(url.replace("\\", "/")).hostname or ""
    host = unicodedata.normalize("NFKC", unquote(host)).replace("。", ".").lower().rstrip(".")
    if address := ip_address_of(host):
        return str(address)
    with contextlib.suppress(UnicodeError):
        return host.encode("idna").decode()
    return host


def site_of(url: str) -> str:
    """The registrable domain, which a shop's several hosts share."""
    host = host_of(url)
    if ip_address_of(host) or "." not in host:
        return host
    return _suffixes().privatesuffix(host) or host


def is_same_site(url: str, other: str) -> bool:
    return site_of(url) == site_of(other)


def is_loopback(host: str) -> bool:
    """Whether the host is this machine."""
    if address := ip_address_of(host):
        return address.is_loopback
    return host == "localhost" or host.endswith(".localhost")


def is_private(host: str) -> bool:
    """Whether the host is on this machine or a private network, and not on the internet."""
    if address := ip_address_of(host):
        return not address.is_global
    return "." not in host or host.endswith(_PRIVATE_SUFFIXES)


def defaults_to_http(host: str) -> bool:
    """Whether a host that is typed with no scheme gets http.

    This is narrower than `is_private`: a company's `.internal` site may have a certificate, and keeps https.
    """
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_PLAIN_HTTP_SUFFIXES)


def is_listed(host: str, entries: Iterable[str]) -> bool:
    """Whether an entry covers the host. An entry is a host, `*.host` or a URL, and covers its subdomains."""
    listed = (listed_host(entry) for entry in entries)
    return any(name in (host, "*") or host.endswith(f".{name}") for name in listed)


def listed_host(entry: str) -> str:
    entry = entry.strip()
    if ip_address_of(entry):
        return str(ip_address_of(entry))
    return host_of(entry if "://" in entry else f"//{entry}").removeprefix("*.").removeprefix(".")


def ip_address_of(host: str) -> IpAddress | None:
    """Parse a host as an IP address. Browsers also read 2130706433, 0x7f.1 and ::ffff:127.0.0.1 as 127.0.0.1."""
    try:
        if ":" in host:
            address = ipaddress.IPv6Address(host)
            return address.ipv4_mapped or address
        return ipaddress.IPv4Address(socket.inet_aton(host))
    except (ValueError, OSError):
        return None


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # most commands never ask for a site

    return PublicSuffixList()
