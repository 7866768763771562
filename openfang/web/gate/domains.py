"""Where the browser and `web_fetch` may go, and which hosts deserve a warning."""

import contextlib
import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from openfang.core.errors import UserError
from openfang.core.hosts import (
    host_of,
    ip_address_of,
    is_listed,
    is_loopback,
    is_private,
    listed_host,
    site_of,
)
from openfang.core.policy import Policy

_METADATA = {"metadata.google.internal", "100.100.100.200", "fd00:ec2::254"}
_DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443}
_OFTEN_IMITATED = (
    "amazon.com", "apple.com", "bestbuy.com", "booking.com", "chase.com", "coinbase.com", "ebay.com", "facebook.com",
    "google.com", "instagram.com", "microsoft.com", "netflix.com", "paypal.com", "stripe.com", "walmart.com",
)  # fmt: skip
_LOOKS_LIKE = str.maketrans("01i35аеорсхуіοα", "ollesaeopcxyloa", "-")
_NEARLY_THE_SAME = 0.9


def is_on_internet(url: str, resolved: Sequence[str]) -> bool:
    """Whether the address is public. A company's own site may have a public name and only private addresses."""
    if is_private(host_of(url)):
        return False
    return not resolved or not all(map(is_private, resolved))


def refusal(
    url: str, policy: Policy, *, from_internet: bool, is_page: bool = True, resolved: Iterable[str] = ()
) -> str | None:
    """Why this address is out of bounds, if it is. The allow list is for pages, not for what they load."""
    if url == "about:blank":
        return None
    try:
        parts = urlsplit(url.replace("\\", "/"))
        port, host = parts.port or _DEFAULT_PORTS.get(parts.scheme), host_of(url)
    except ValueError:
        return "it is not a valid address"
    if parts.scheme not in _DEFAULT_PORTS:
        return "only http and https addresses are opened"
    may_be_lured = from_internet and policy.actor == "task"
    for name in (host, *resolved):
        address = ip_address_of(name)
        if name in _METADATA or (address and address.is_link_local):
            return "link-local and cloud metadata addresses are never opened"
        if is_private(name) and port in policy.own_ports:
            return "it is OpenFang's own control port"
        if is_private(name) and may_be_lured and not is_listed(host, policy.named_hosts):
            what = f"{host} is a private address" if name == host else f"{host} leads to a private address"
            return f"{what} that you did not name, and this task has read pages on the internet"
    if is_listed(host, policy.deny):
        return f"{host} is on the deny list"
    if is_page and policy.allow and not is_listed(host, policy.allow):
        return f"{host} is not on the allow list"
    return None


def narrowed(policy: Policy, allow: Sequence[str]) -> Policy:
    """The policy with one caller's allow list, which can only take away from the user's."""
    if not allow:
        return policy
    both = [entry for entry in allow if not policy.allow or is_listed(listed_host(entry), policy.allow)]
    both += [entry for entry in policy.allow if entry not in both and is_listed(listed_host(entry), allow)]
    if not both:
        raise UserError(f"domains.allow in config.toml allows none of {', '.join(allow)}.")
    return policy.model_copy(update={"allow": tuple(both)})


def look_alike_warning(url: str, named_hosts: Iterable[str]) -> str | None:
    host = host_of(url)
    if is_private(host) or ip_address_of(host):
        return None
    shown = host
    with contextlib.suppress(UnicodeError):
        shown = host.encode().decode("idna")
    own_name = shown.split(".")[-site_of(url).count(".") - 1]
    for known in (*(site_of(f"//{listed_host(name)}") for name in named_hosts), *_OFTEN_IMITATED):
        name = known.partition(".")[0]
        if name == own_name or is_private(known) or ip_address_of(known):
            continue
        holds_its_name = f".{known}." in f".{host}" or name in own_name.split("-")
        if holds_its_name or _is_spelled_like(own_name, name):
            return f"{host} looks like {known}, but is another site."
    return f"{host} is written in look-alike (punycode) characters: {shown}." if shown != host else None


def is_plain_http(url: str) -> bool:
    """Whether what is typed there crosses a network unencrypted."""
    return url.startswith("http:") and not is_loopback(host_of(url))


def _is_spelled_like(name: str, known: str) -> bool:
    ours, theirs = _skeleton(name), _skeleton(known)
    if ours == theirs:
        return True
    return len(known) > 5 and difflib.SequenceMatcher(None, ours, theirs).ratio() >= _NEARLY_THE_SAME


def _skeleton(name: str) -> str:
    """Reduce a name so that characters which look alike become the same."""
    unaccented = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    return unaccented.translate(_LOOKS_LIKE).replace("rn", "m").replace("vv", "w")
