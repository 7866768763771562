"""What a form field is for, as an HTML autocomplete token, or `message`, `subject`, `search` or `other`."""

import re
from functools import lru_cache

from openfang.core.secret_words import CARD_CODE, CARD_NUMBER, ONE_TIME_CODE, PASSWORD, SECOND_FACTOR, SECURITY_CODE

# The first pattern that fits wins, so the narrow ones come before the broad.
_PATTERNS = [
    (
        "other",
        r"captcha|coupon|promo|voucher|gutschein|discount|gift ?card|referr|security (question|answer)"
        r"|order (number|id|no)|\bext(ension)?\b|\bvat\b|tax id|\bssn\b|social security|routing|\biban\b"
        r"|account number|^(?!.*search).*(product|\bitem\b)|company size|(card|cc|address|phone) type",
    ),
    (
        "one-time-code",
        rf"\b{SECOND_FACTOR}\b|one ?time|(?<!card )({ONE_TIME_CODE}|confirmation code)|\d digit code"
        r"|two factor|bestätigungscode",
    ),
    ("cc-csc", rf"\b({CARD_CODE}|cid)|{SECURITY_CODE}|card (code|verification)|prüfn"),
    ("cc-exp", r"\bmm ?(yy|jj|aa)"),
    ("cc-exp-month", r"(exp|card|\bcc).*(month|monat|mois|\bmm\b|\bmo\b)|month.*exp"),
    ("cc-exp-year", r"(exp|card|\bcc).*(year|jahr|année|\byy|\byr\b)|year.*exp"),
    ("cc-exp", r"\bexp(ir\w*|date)?\b|valid (thru|until)|ablauf|gültig|caducidad|scadenza"),
    ("cc-given-name", r"(card|\bcc).*first ?name"),
    ("cc-family-name", r"(card|\bcc).*last ?name"),
    ("cc-name", r"name on.*card|card ?holder|(card|\bcc) ?(name|owner)|appears on|karteninhaber|titulaire|titular"),
    ("cc-number", rf"{CARD_NUMBER}|credit ?card|^card$|\bpan\b"),
    ("current-password", rf"{PASSWORD}|pass w(or)?d|\bpw\b|\bpass\b"),
    ("email", r"e ?mail|\bmail\b|courriel|correo|почта|メール|邮箱"),
    (
        "username",
        r"user ?(name|id)|^user$|\blogin( name| id)?$|benutzer|identifiant|usuario|utente|gebruikersnaam|логин",
    ),
    ("search", r"search|^(q|s|query|keywords?)$|\bsuch|recherch|busca|cerca|pesquis|zoek|szukaj|поиск|検索|搜索"),
    ("tel", r"phone|\btel\b(?!.*zip)|tel[eé]f|téléph|mobile?\b|\bcell|handy|celular|телефон|電話|电话"),
    ("bday-day", r"(birth|\bdob|bday).*\b(day|dd)\b|\bday of birth"),
    ("bday-month", r"(birth|\bdob|bday).*(month|\bmm\b)|month.*birth"),
    ("bday-year", r"(birth|\bdob|bday).*(year|\byy)|year.*birth"),
    ("bday", r"birth|\bdob\b|geburts|naissance|nacimiento"),
    (
        "organization",
        r"company|organi[sz]ation|business( name)?$|employer|firma|unternehmen|société|entreprise|empresa"
        r"|azienda|bedrijf|会社",
    ),
    (
        "postal-code",
        r"\bzip|post(al)? ?code|postal$|\bplz\b|postleitzahl|c[oó]digo postal|\bc[ae]p\b|kod pocztowy|индекс"
        r"|郵便番号|邮编",
    ),
    (
        "address-line2",
        r"(addr(ess)?|street|line|adresse) ?2|second line|\b(apt|apartment|suite|unit)\b(?<!include apt)"
        r"|zusatz|zweite|complément",
    ),
    ("other", r"(addr(ess)?|line) ?3|third line|dritte"),
    (
        "address-level2",
        r"\bcity|\btown|suburb|locality|\b(stadt|ort|wohnort|ville|ciudad|città|cidade|plaats|miasto)\b"
        r"|localidad|город|市区町村",
    ),
    (
        "address-level1",
        r"\bstate\b|(?<!time )\bzone\b|provinc|(?<!country )region|\bcounty|bundesland|région|estado|都道府県",
    ),
    ("country", r"country|\b(land|pays|país|pais|paese|kraj)\b|страна|国家"),
    (
        "address-line1",
        r"addr|street|stra(ß|ss)e|adres|anschrift|\brue\b|direcci[oó]n|calle|indirizzo|endereço|straat|ulica"
        r"|адрес|住所|地址",
    ),
    (
        "name",
        r"full ?name|first (and|&) last|vor und nachname|nom (complet|et prénom)|prénom et nom"
        r"|nombre (completo|y apellido)|nome (completo|e cognome)|imię i nazw",
    ),
    ("given-name", r"(first|given|fore|\bf) ?name|^first$|vorname|pr[ée]nom|voornaam|imię|^名$"),
    (
        "family-name",
        r"(last|family|sur|\bl) ?name|^last$|nachname|familienname|nom de famille|apellido|cognome|sobrenome"
        r"|achternaam|nazwisko|фамилия|^姓$",
    ),
    ("additional-name", r"middle"),
    ("nickname", r"nick|display name|screen name"),
    ("subject", r"subject|topic|regarding|betreff|\b(sujet|objet)\b|asunto|oggetto|assunto|onderwerp|temat|тема|件名"),
    (
        "message",
        r"message|\bmsg\b|comment|[ie]nquiry|question|feedback|how can we|nachricht|mensaje|messaggio"
        r"|mensagem|bericht|wiadomość|сообщение|内容",
    ),
    ("url", r"web ?site|\burl\b|homepage"),
    ("sex", r"gender|\bsexe?\b|geschlecht"),
    ("name", r"name\b|\b(nom|nombre|nome|naam)\b|имя|名前|氏名|姓名"),
]
_RULES = [(kind, re.compile(pattern)) for kind, pattern in _PATTERNS]
_TOKENS = {kind for kind, _ in _RULES} | {"new-password", "street-address"}
_ALIASES = {"country-name": "country", "tel-national": "tel"}
_BY_TYPE = {"email": "email", "tel": "tel", "search": "search", "url": "url", "textarea": "message"}
# One label often heads several fields, whose names tell them apart.
_NARROWER = {
    "cc-exp": ("cc-exp-month", "cc-exp-year"),
    "bday": ("bday-day", "bday-month", "bday-year"),
    "name": ("given-name", "family-name", "cc-name"),
    "address-line1": ("address-line2", "address-level2", "address-level1", "postal-code", "country"),
}


@lru_cache(maxsize=4096)  # the gate reads the same fields before every click
def kind_of_words(text: str) -> str | None:
    """The kind that a label, a field's name or the key of a user's value speaks of."""
    if text in _TOKENS:
        return text
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", text)
    plain = " ".join(re.split(r"[^\w&]+|_", spaced.lower())).strip()
    return next((kind for kind, pattern in _RULES if pattern.search(plain)), None)


def kind_of_field(input_type: str, autocomplete: str, label: str, placeholder: str, names: list[str]) -> str:
    if input_type in ("checkbox", "radio", "file", "range", "color"):
        asks_sex = input_type == "radio" and "sex" in map(kind_of_words, names)
        return "sex" if asks_sex else "other"
    token = autocomplete.lower().removesuffix(" webauthn").rpartition(" ")[2]
    token = _ALIASES.get(token, token)
    # Sites put "new-password" on any field that they want the browser to leave alone.
    if token in _TOKENS and (input_type == "password" or not token.endswith("password")):
        return token
    # In "billing[address][city]" the last part is the field's own.
    own_names = [re.split(r"[\[\].:$]+", name.rstrip("]"))[-1] for name in names]
    kinds = [kind for text in (label[:80], *own_names, placeholder) if (kind := kind_of_words(text))]
    # A whole name such as "search.adults" starts with its form's purpose, not the field's.
    kinds += [kind for name in names if (kind := kind_of_words(name)) and kind != "search"]
    if input_type == "password":
        return next((kind for kind in kinds if kind in ("cc-csc", "cc-number", "one-time-code")), "current-password")
    if input_type == "email":
        return "email"
    if input_type == "search" and kinds[:1] == ["other"]:  # "Product search"
        return "search"
    if input_type == "textarea":
        return "street-address" if kinds[:1] == ["address-line1"] else "message"
    if input_type == "select" and kinds[:1] == ["search"]:
        return "other"
    if not kinds:
        return _BY_TYPE.get(input_type, "other")
    narrower = (kind for kind in kinds[1:] if kind in _NARROWER.get(kinds[0], ()))
    return next(narrower, kinds[0])
