"""Pages that want a person: a CAPTCHA, a second factor, a sign-in. We never solve or evade one."""

import re

from openfang.core.errors import Blocked, NeedsHuman
from openfang.core.words import spell_out
from openfang.web.scene.facts import Arrival, Receiver
from openfang.web.scene.fields import has_purpose
from openfang.web.scene.lexicon import Meanings, meanings

# Markup that only a provider's challenge has.
MARKERS = {
    "#challenge-form, #challenge-running, #challenge-stage, #cf-challenge-running, #cf-error-details": "cloudflare",
    "#px-captcha": "perimeterx",
    "form[action*=validateCaptcha], #captchacharacters": "amazon",
    ".g-recaptcha:not([data-size=invisible], button, input)": "recaptcha",
    ".h-captcha:not([data-size=invisible], button, input)": "hcaptcha",
    ".cf-turnstile": "turnstile",
}
_WIDGETS = {
    "captcha-delivery": "datadome",
    "hcaptcha": "hcaptcha",
    "recaptcha": "recaptcha",
    "cloudflare|turnstile": "turnstile",
}
_WHOLE_PAGE_PROVIDERS = ("cloudflare", "perimeterx", "amazon", "datadome")
_WAITING_ROOM = re.compile(r"just a moment|attention required|checking your browser", re.I)
_BLOCK_NOTICE = re.compile(r"cloudflare|ray id|reference #|incident id|automated|blocked", re.I)
_CHALLENGE_FRAME = re.compile(
    r"recaptcha/(?:api2|enterprise)/|hcaptcha\.com|challenges\.cloudflare\.com|captcha-delivery"
)
_SIGN_UP = re.compile(r"regist|sign.?up|create", re.I)
_REFUSED_STATUSES = (403, 429, 503)
_LONGEST_INTERSTITIAL = 600
_LONGEST_COMMAND = 50
GUIDANCE = (
    "Solve it yourself in a window (`openfang login URL`, or the setting headless=false), "
    "or let the hand use your own Chrome (`openfang browse attach`)."
)


def bot_wall(page: Arrival, status: int | None) -> NeedsHuman | Blocked | None:
    """Return the error for a page that blocks this browser or is only a CAPTCHA.

    A page that merely mentions a CAPTCHA, or has one at the foot of a form, is no wall.
    """
    said = meanings("page", f"{page.title}\n{page.text}") if page.is_short else {}
    provider = _provider(page)
    is_refused = status in _REFUSED_STATUSES
    offers_challenge = "challenge" in said or page.widgets
    if "blocked" in said and is_refused and not offers_challenge:
        if provider or _BLOCK_NOTICE.search(page.text):
            protection = _protection(provider or "unknown", "block", said["blocked"])
            return Blocked(f"The site refuses this browser. {GUIDANCE}", protection)
        return None
    is_bare = page.is_short and page.field_count <= 1
    is_guarded = is_refused or provider is not None
    waits = is_bare and is_guarded and is_waiting_room(page)
    is_wall = is_bare and _is_only_a_challenge(page, said, provider, is_guarded=is_guarded)
    if not (page.has_puzzle or waits or is_wall):
        return None
    if provider is None:
        provider = "cloudflare" if waits else "unknown"
    evidence = said.get("challenge") or next(iter([*page.markers, *page.widgets]), page.title)
    return captcha(provider, evidence)


def _is_only_a_challenge(page: Arrival, said: Meanings, provider: str | None, *, is_guarded: bool) -> bool:
    """Whether a short page with one field at most is there to show a challenge."""
    if provider in _WHOLE_PAGE_PROVIDERS:
        return True
    has_little_text = len(page.text) < _LONGEST_INTERSTITIAL
    if provider and has_little_text and not page.field_count:
        return True
    if "challenge" not in said:
        return False
    return is_guarded or (has_little_text and _tells_visitor_to_act(page))


def captcha(provider: str, evidence: str) -> NeedsHuman:
    message = f"The site shows a CAPTCHA, which only a person may solve. {GUIDANCE}"
    return NeedsHuman("captcha", message, bot_protection=_protection(provider, "challenge", evidence))


def is_challenge_frame(url: str) -> bool:
    return bool(_CHALLENGE_FRAME.search(url))


def is_challenge_control(control: Receiver) -> bool:
    if control.kind == "field" and control.field and "captcha" in f"{control.field.wording} {control.label}".lower():
        return True
    return len(control.label) < 60 and "challenge" in meanings("page", control.label)


def is_waiting_room(page: Arrival) -> bool:
    return bool(_WAITING_ROOM.search(page.title))


def asks_second_factor(page: Arrival) -> bool:
    if not page.is_short or has_purpose(page.fields, "card", "email", "delivery"):
        return False
    boxes = [field for field in page.fields if field.size == 1]
    if any("one-time-code" in field.autocomplete for field in page.fields):
        return True
    has_code_field = has_purpose(page.fields, "one_time") or len(boxes) >= 4 or len(page.fields) == 1
    return has_code_field and not has_purpose(page.fields, "aside") and "second_factor" in meanings("page", page.text)


def is_sign_in_wall(page: Arrival, wanted: str) -> bool:
    """The site put a sign-in form in place of `wanted`, a label or an address, and offers no way past it."""
    if not page.is_short or not has_purpose(page.fields, "password") or "guest" in meanings("page", page.text):
        return False
    was_asked_for = "sign_in" in meanings("page", spell_out(wanted)) or _SIGN_UP.search(wanted)
    return not was_asked_for and "sign_in" in meanings("page", f"{page.title} {page.text}")


def refuses_password(page: Arrival) -> bool:
    return has_purpose(page.fields, "password") and "wrong_password" in meanings("page", page.text)


def _tells_visitor_to_act(page: Arrival) -> bool:
    """Whether the page names a challenge in a short line, or has a field for the answer."""
    has_answer_field = any("captcha" in field.wording.lower() for field in page.fields)
    lines = [line for line in (page.title, *page.text.splitlines()) if len(line) <= _LONGEST_COMMAND]
    return has_answer_field or any("challenge" in meanings("page", line) for line in lines)


def _provider(page: Arrival) -> str | None:
    if page.markers:
        return MARKERS[page.markers[0]]
    for sign, name in _WIDGETS.items():
        if any(re.search(sign, widget, re.I) for widget in page.widgets):
            return name
    return "unknown" if page.widgets else None


def _protection(provider: str, kind: str, evidence: str) -> dict[str, str]:
    return {"provider": provider, "kind": kind, "evidence": evidence[:200], "guidance": GUIDANCE}
