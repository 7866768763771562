"""Pages that want a person: a CAPTCHA, a second factor, a sign-in. We never solve or evade one."""

import re

from openfang.core.errors import Blocked, NeedsHuman
from openfang.core.words import spell_out
from openfang.web.scene.facts import Arrival, Receiver
from openfang.web.scene.fields import has_purpose
from openfang.web.scene.lexicon import meanings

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
_REFUSED_STATUSES = (403, 429, 503)
_LONGEST_INTERSTITIAL = 600
_LONGEST_COMMAND = 50
GUIDANCE = (
    "Solve it yourself in a window (`openfang login URL`, or the setting headless=false), "
    "or let the hand use your own Chrome (`openfang browse attach`)."
)


def bot_wall(page: Arrival, status: int | None) -> NeedsHuman | Blocked | None:
    """A page that merely mentions a CAPTCHA, or has one at the foot of a form, is no wall."""
    said = meanings("page", f"{page.title}\n{page.text}") if page.is_short else {}
    provider = _provider(page)
    is_refused = status in _REFUSED_STATUSES
    if "blocked" in said and "challenge" not in said and not page.widgets and is_refused:
        if provider or re.search(r"cloudflare|ray id|reference #|incident id|automated|blocked", page.text, re.I):
            protection = _protection(provider or "unknown", "block", said["blocked"])
            return Blocked(f"The site refuses this browser. {GUIDANCE}", protection)
        return None
    is_bare = page.is_short and page.field_count <= 1
    is_all_there_is = is_bare and len(page.text) < _LONGEST_INTERSTITIAL
    asks = "challenge" in said and (provider or is_refused or (is_all_there_is and _commands(page)))
    waits = is_bare and is_waiting_room(page) and (is_refused or provider)
    stands_alone = is_bare and (
        provider in _WHOLE_PAGE_PROVIDERS or (provider and is_all_there_is and not page.field_count)
    )
    if page.has_puzzle or waits or stands_alone or (is_bare and asks):
        evidence = said.get("challenge") or next(iter([*page.markers, *page.widgets]), page.title)
        return captcha(provider or ("cloudflare" if waits else "unknown"), evidence)
    return None


def captcha(provider: str, evidence: str) -> NeedsHuman:
    message = f"The site shows a CAPTCHA, which only a person may solve. {GUIDANCE}"
    return NeedsHuman("captcha", message, bot_protection=_protection(provider, "challenge", evidence))


def is_challenge_frame(url: str) -> bool:
    return bool(
        re.search(r"recaptcha/(?:api2|enterprise)/|hcaptcha\.com|challenges\.cloudflare\.com|captcha-delivery", url)
    )


def is_challenge_control(control: Receiver) -> bool:
    is_answer_field = (
        control.kind == "field" and control.field and "captcha" in f"{control.field.wording} {control.label}".lower()
    )
    return bool(is_answer_field) or (len(control.label) < 60 and "challenge" in meanings("page", control.label))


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
    was_asked_for = "sign_in" in meanings("page", spell_out(wanted)) or re.search(
        r"regist|sign.?up|create", wanted, re.I
    )
    return not was_asked_for and "sign_in" in meanings("page", f"{page.title} {page.text}")


def refuses_password(page: Arrival) -> bool:
    return has_purpose(page.fields, "password") and "wrong_password" in meanings("page", page.text)


def _commands(page: Arrival) -> bool:
    """It tells the visitor to act, in a short line or with a field for the answer."""
    has_answer_field = any("captcha" in field.wording.lower() for field in page.fields)
    lines = [line for line in (page.title, *page.text.splitlines()) if len(line) <= _LONGEST_COMMAND]
    return has_answer_field or any("challenge" in meanings("page", line) for line in lines)


def _provider(page: Arrival) -> str | None:
    framed = (name for sign, name in _WIDGETS.items() for widget in page.widgets if re.search(sign, widget, re.I))
    return next((MARKERS[marker] for marker in page.markers), None) or next(framed, "unknown" if page.widgets else None)


def _protection(provider: str, kind: str, evidence: str) -> dict[str, str]:
    return {"provider": provider, "kind": kind, "evidence": evidence[:200], "guidance": GUIDANCE}
