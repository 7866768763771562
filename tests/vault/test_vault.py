import keyring
import pytest
from keyring.backend import KeyringBackend

from openfang.core.errors import NotFoundError, UserError
from openfang.host.vault.vault import Vault


def test_a_secret_outlives_the_process_and_is_not_on_disk_in_clear(vault, home):
    vault.set("shop", "correct horse", ["Shop.Example:443/login"])

    secret = Vault(home).secrets()["shop"]

    assert (secret.value, secret.kind, secret.origins) == ("correct horse", "password", ["https://shop.example"])
    assert not any(b"horse" in path.read_bytes() for path in home.root.rglob("*") if path.is_file())
    vault.remove("shop")
    with pytest.raises(NotFoundError):
        vault.remove("shop")


def test_the_key_is_in_the_keyring_where_there_is_one(vault, home):
    class InMemory(dict, KeyringBackend):
        priority = 1

        def get_password(self, service, username):
            return self.get(username)

        def set_password(self, service, username, password):
            self[username] = password

    before = keyring.get_keyring()
    keyring.set_keyring(InMemory())
    try:
        vault.set("shop", "correct horse", ["shop.example"])
        assert Vault(home).names() == ["shop"]
    finally:
        keyring.set_keyring(before)
    with pytest.raises(UserError, match="key is missing"):
        Vault(home).set("other", "would overwrite it", ["shop.example"])


@pytest.mark.parametrize(
    ("name", "value", "origins", "error"),
    [
        ("a b", "x", ["a.example"], "cannot name"),
        ("a", "", ["a.example"], "empty"),
        ("a", "x", [], "--origin"),
        ("totp", "not base 32!", ["a.example"], "TOTP seed"),
    ],
)
def test_bad_input_names_its_cause(vault, name, value, origins, error):
    with pytest.raises(UserError, match=error):
        vault.set(name, value, origins)


@pytest.mark.parametrize(
    ("message", "absorbed"),
    [
        ("My password is hunter2.", "My password is {{vault:password-1}}."),
        (
            "log in as a@b.example with password pass-1 and buy",
            "log in as a@b.example with password {{vault:password-1}} and buy",
        ),
        ("Sign in with a@b.example / s3cret", "Sign in with a@b.example / {{vault:password-1}}"),
        ("card 4111 1111 1111 1111 12/30 cvc 737", "card {{vault:card-1}} 12/30 cvc {{vault:card_code-1}}"),
        ("Open the password reset page", "Open the password reset page"),
        ("use password {{vault:mine}}", "use password {{vault:mine}}"),
    ],
)
async def test_secrets_in_a_message_become_placeholders(vault, message, absorbed):
    assert await vault.absorb(message, ["https://shop.example"]) == absorbed
