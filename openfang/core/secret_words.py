"""What secrets are called. Each vocabulary is a piece of a regular expression, in lower case and with no word edges.

A word that has another common sense stays with the one reader that can afford it. "Confirmation code", for one,
names a one-time code on a form's field, but a booking in a sentence.
"""

PASSWORD = (
    r"(?:password|passwd|pwd|passphrase|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|hasło|пароль"
    r"|şifre|パスワード|密码|密碼|비밀번호)"
)
CARD_NUMBER = (
    r"(?:(?:card|\bcc) ?(?:number|num|no\b)|kartennummer|numéro de (?:la )?carte|n[úu]mero de (?:la )?tarjeta)"
)
CARD_CODE = (
    r"(?:cv[cvn]2?|ccv|csc|card(?:'s)? (?:security |verification )?code|card verification (?:value|number)"
    r"|prüfnummer|cryptogramme)"
)
OTP = r"(?:t?otp)"
SECOND_FACTOR = rf"(?:{OTP}|2fa|mfa)"
ONE_TIME_CODE = rf"(?:(?:{SECOND_FACTOR}|one.?time|verification|authentication|authenticator|login|sms) code)"
# Of a setting's name. A "token budget" is none, so the short words count only at the end.
PROGRAM_KEY = r"(?:api ?key|secret|credential|webhook|cookie|\b(?:key|token|pass|auth)(?: \d+)?$)"
BACKUP_CODE = r"(?:(?:backup|recovery) code)"

# These are secrets, but the word does not say of which kind.
PASSCODE = r"(?:passcode)"  # a password, or a one-time code
SECURITY_CODE = r"(?:security code|sicherheitscode)"  # a card's, a sign-in's or a door's


def in_names(*vocabularies: str) -> str:
    """Join vocabularies into one that also fits names, such as `card_code`, `card-code` and `cardCode`."""
    either = "|".join(vocabularies)
    return "(?:" + either.replace(" ?", " ").replace(" ", "[ _.-]?") + ")"
