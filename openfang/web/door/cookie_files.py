"""Reads cookies as people export or paste them, and picks those that belong to one origin."""

import re
import time
from urllib.parse import urlsplit

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.core.hosts import host_of
from openfang.core.json_text import parse_json

_FORMATS = "Give name=value pairs, a Cookie: line, a Netscape cookies.txt, a JSON export or Playwright's storage state."
_NETSCAPE_LINE = re.compile(
    r"(?:#HttpOnly_)?(?P<domain>[^\s#]+)\s+(?P<subdomains>TRUE|FALSE)\s+(?P<path>/\S*)\s+(?P<secure>TRUE|FALSE)"
    r"(?:\t\t|\s+(?P<expires>-?\d+(?:\.\d+)?)(?:\t| +))(?P<name>\S*)(?:\s+(?P<value>[^\t]*))?",
    re.IGNORECASE,
)
_COOKIE_HEADER = re.compile(r"^\s*cookie:\s*(.*)", re.IGNORECASE | re.MULTILINE)
_PAIR = re.compile(r"([^\s=,]+) *= *([^\t]*)")
_SET_COOKIE_ATTRIBUTES = {"Domain", "Path", "Expires", "Max-Age", "SameSite"}


class Cookie(BaseModel, frozen=True, hide_input_in_errors=True, coerce_numbers_to_str=True, str_strip_whitespace=True):
    """As browsers and their extensions export one. With no `domain` or `url`, it is for the site that is meant."""

    name: str
    value: str = Field(repr=False)
    domain: str | None = Field(default=None, validation_alias=AliasChoices("domain", "host", "Domain"))
    url: str | None = None
    host_only: bool | None = Field(default=None, validation_alias="hostOnly")
    path: str | None = None
    secure: bool | None = Field(default=None, validation_alias=AliasChoices("secure", "isSecure"))
    expires: float | str | None = Field(
        default=None, validation_alias=AliasChoices("expires", "expirationDate", "expiry")
    )

    @property
    def covers_subdomains(self) -> bool:
        return (self.domain or "").startswith(".") if self.host_only is None else not self.host_only

    @property
    def has_expired(self) -> bool:
        """Whether its time is past. 0 and -1 both stand for a cookie that lasts as long as the browser."""
        return isinstance(self.expires, float) and 0 < self.expires < time.time()

    def is_for(self, origin: str) -> bool:
        if self.has_expired or (self.secure and not origin.startswith("https:")):
            return False
        address = self.domain or self.url or origin
        own_host, host = host_of(address if "://" in address else f"//{address}").lstrip("."), host_of(origin)
        return host == own_host or (self.covers_subdomains and host.endswith(f".{own_host}"))


def cookies_for(origin: str, text: str) -> list[Json]:
    """What a browser would send to this origin, as Playwright takes it. Each is narrowed to the origin's own host."""
    try:
        listed = _read(text.strip())
        own = [cookie for cookie in listed if cookie.is_for(origin) and cookie.name]
    except ValidationError as error:
        field = next(iter(error.errors()[0]["loc"]), "name")
        raise _unreadable(f"an entry has no usable {field}") from None
    except ValueError:  # its message may quote a value
        raise _unreadable("an entry is malformed") from None
    if not own:
        raise UserError(
            f"None of the {len(listed)} cookies is for {origin}: each is another site's, needs HTTPS or expired.",
            fix="Check the secret's origin, or export them again while you are signed in there.",
        )
    host = urlsplit(origin).hostname or ""
    place = {"domain": f"[{host}]" if ":" in host else host, "secure": origin.startswith("https:"), "httpOnly": True}
    own.sort(key=lambda cookie: not cookie.covers_subdomains)  # of two with one name, the host's own is set last
    return [{"name": cookie.name, "value": cookie.value, "path": cookie.path or "/", **place} for cookie in own]


def _unreadable(cause: str) -> UserError:
    return UserError(f"The cookies cannot be read: {cause}.", fix=_FORMATS)


def _read(text: str) -> list[Cookie]:
    text = re.sub(r"(?m)^```\w*$", "", text).strip()  # copied from a page, with its fence
    if text.startswith(("[", "{", "//", "/*")):
        return _from_json(text)
    if header := _COOKIE_HEADER.search(text):
        return _from_pairs(header[1])
    lines = [line.strip() for line in text.split("\n")]
    lines = [line for line in lines if line and (not line.startswith("#") or line.startswith("#HttpOnly_"))]
    if any(map(_NETSCAPE_LINE.fullmatch, lines)):
        return [_from_netscape(line, number) for number, line in enumerate(lines, 1)]
    return _from_pairs(";".join(lines))


def _from_json(text: str) -> list[Cookie]:
    try:
        exported = parse_json(text)
    except ValueError as error:
        raise _unreadable(str(error)) from None
    entries = exported.get("cookies", [exported]) if isinstance(exported, dict) else exported
    if not isinstance(entries, list):
        raise _unreadable("`cookies` is no list")
    return [Cookie.model_validate(entry) for entry in entries]


def _from_netscape(line: str, number: int) -> Cookie:
    if not (fields := _NETSCAPE_LINE.fullmatch(line)):
        raise _unreadable(f"entry {number} does not have the seven fields of a Netscape file")
    host_only = fields["subdomains"].upper() == "FALSE"
    return Cookie.model_validate(
        fields.groupdict("") | {"hostOnly": host_only, "expires": float(fields["expires"] or 0)}
    )


def _from_pairs(text: str) -> list[Cookie]:
    cookies: list[Cookie] = []
    for part in filter(None, map(str.strip, text.split(";"))):
        # A Set-Cookie line may be another site's, and its attributes would pass for cookies.
        if not (pair := _PAIR.fullmatch(part)) or pair[1] in _SET_COOKIE_ATTRIBUTES:
            raise _unreadable(f"entry {len(cookies) + 1} is no cookie's name=value")
        cookies.append(Cookie(name=pair[1], value=pair[2]))
    if not cookies:
        raise _unreadable("there are none")
    return cookies
