"""One-time codes, from a seed or a link as sites give them."""

import re
import warnings
from urllib.parse import parse_qsl, urlencode

import pyotp

from openfang.core.errors import UserError

_LINK = re.compile(r"\s*otpauth(-migration)?://(\w*)", re.IGNORECASE)
_FIX = "Give the base32 key, or the otpauth://totp/ link in the site's QR code."


def is_link(text: str) -> bool:
    return bool(_LINK.match(text))


def generator(seed: str) -> pyotp.TOTP:
    if link := _LINK.match(seed):
        if link[1]:
            raise UserError("That link is an authenticator's export, and no TOTP seed.", fix=_FIX)
        if link[2].lower() == "hotp":
            raise UserError("That link is for counted codes (HOTP), and is no TOTP seed.", fix=_FIX)
    settings = _settings_in(seed) if link else {"secret": seed}
    settings["secret"] = re.sub(r"[\s=-]", "", settings.get("secret", ""))
    try:
        with warnings.catch_warnings(action="ignore"):  # that a seed is short, which was the site's choice
            made = pyotp.parse_uri(f"otpauth://totp/seed?{urlencode(settings)}")
        if isinstance(made, pyotp.TOTP) and made.interval > 0:
            return made
    except ValueError:
        pass
    raise UserError("That is not a TOTP seed.", fix=_FIX)


def _settings_in(link: str) -> dict[str, str]:
    """Only what a code depends on. The label and the issuer are for people, and sites write anything there."""
    query = link.strip().replace("&amp;", "&").replace("?", "&")
    given = {name.lower(): value.partition("#")[0].strip() for name, value in parse_qsl(query)}
    settings = {name: value for name, value in given.items() if name in ("secret", "digits", "period", "encoder")}
    if algorithm := given.get("algorithm"):
        settings["algorithm"] = re.sub(r"HMAC|[_-]", "", algorithm.upper())
    return settings
