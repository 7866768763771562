import base64

import pytest

from openfang.core.errors import UserError
from openfang.host.vault.totp import generator

# The keys of RFC 6238, appendix B, whose codes at 59 seconds are below.
SHA1, SHA256 = (base64.b32encode((b"1234567890" * 4)[:size]).decode() for size in (20, 32))


@pytest.mark.parametrize(
    ("seed", "code"),
    [
        (SHA1, "287082"),
        ("gezd gnbv-gy3t qojq gezd gnbv gy3t qojq\n", "287082"),
        (f"otpauth://totp/Contoso:ada%40contoso.example?secret={SHA1}&issuer=Microsoft", "287082"),
        (f"otpauth://totp/Shop:ada?secret={SHA1.lower()}&algorithm=sha1&digits=8", "94287082"),
        (f"otpauth://totp/Shop:ada?secret={SHA256.replace('=', '%3D')}&algorithm=SHA-256&digits=8", "46119246"),
        (f"otpauth://totp/Shop:ada?algorithm=HmacSHA256&secret={SHA256}", "119246"),
        (f"OTPAUTH://TOTP/SHOP?SECRET={SHA1}&DIGITS=8", "94287082"),
        (
            f"otpauth://totp/Shop #1 [EU]?:ada?issuer=A&amp;secret={SHA1}&amp;issuer=B&image=https://a.example/x?y",
            "287082",
        ),
        (f"otpauth://totp?secret={SHA1}&period=60&counter=0&digits=", "755224"),
    ],
)
def test_a_seed_as_a_site_gives_it(vault, seed, code):
    assert generator(seed).at(59) == code
    assert vault.set("shop" if "://" in seed else "shop-2fa", seed, ["shop.example"]).kind == "totp"


@pytest.mark.parametrize(
    ("seed", "error"),
    [
        (f"otpauth://hotp/Shop?secret={SHA1}&counter=1", "counted codes"),
        ("otpauth-migration://offline?data=CjEKCkhlbGxv", "authenticator's export"),
        ("otpauth://totp/Shop?issuer=Shop", "not a TOTP seed"),
        *((f"otpauth://totp/Shop?secret={SHA1}&{wrong}", "not a TOTP seed") for wrong in ("period=0", "algorithm=md5")),
    ],
)
def test_a_link_that_gives_no_code_is_not_stored(vault, seed, error):
    with pytest.raises(UserError, match=error):
        vault.set("shop", seed, ["shop.example"])
    assert vault.names() == []
