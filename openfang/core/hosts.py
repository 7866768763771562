"""A URL's host as a browser reads it, and the registrable site that it belongs to."""

import contextlib
import ipaddress
import socket
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from urllib.parse import unquote, urlsplit

from publicsuffixlist import PublicSuffixList

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address

_LOCAL_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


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
    return host if ip_address_of(host) or "." not in host else _suffixes().privatesuffix(host) or host


def is_private(host: str) -> bool:
    address = ip_address_of(host)
    return not address.is_global if address else "." not in host or host.endswith(_LOCAL_SUFFIXES)


def is_listed(host: str, entries: Iterable[str]) -> bool:
    """An entry is a host, `*.host` or a URL, and covers its subdomains."""
    listed = (listed_host(entry) for entry in entries)
    return any(name in (host, "*") or host.endswith(f".{name}") for name in listed)


def listed_host(entry: str) -> str:
    entry = entry.strip()
    if ip_address_of(entry):
        return str(ip_address_of(entry))
    return host_of(entry if "://" in entry else f"//{entry}").removeprefix("*.").removeprefix(".")


def ip_address_of(host: str) -> IpAddress | None:
    """Browsers also read 2130706433, 0x7f.1 and ::ffff:127.0.0.1 as 127.0.0.1."""
    try:
        if ":" in host:
            address = ipaddress.IPv6Address(host)
            return address.ipv4_mapped or address
        return ipaddress.IPv4Address(socket.inet_aton(host))
    except (ValueError, OSError):
        return None


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
