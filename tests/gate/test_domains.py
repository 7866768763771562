"""Pure decisions: nothing here is contacted."""

import pytest

from openfang.core.errors import UserError
from openfang.core.policy import Policy
from openfang.web.gate.domains import is_plain_http, look_alike_warning, narrowed, refusal

OURS = Policy(own_ports=(4200,))
TASK = Policy(actor="task", named_hosts=("192.168.1.5",))


@pytest.mark.parametrize(
    "url",
    ["file:///etc/hosts", "chrome://settings", "view-source:http://a.example", "javascript:alert(1)", "data:text/html,x", "http://localhost:4200", "http://LOCALHOST.:4200", "http://a.localhost:4200", "http://2130706433:4200", "http://0x7f.1:4200", "http://0:4200", "http://[::1]:4200", "http://[::ffff:127.0.0.1]:4200", "http://１２７。0.0.1:4200", "http://127.0.0.1:4200\\@shop.example", "http://%6cocalhost:4200", "http://169.254.1.1/", "http://[fe80::1]/", "http://shop.example:port"],
)  # fmt: skip
def test_out_of_bounds_under_any_spelling(url):
    assert refusal(url, OURS, from_internet=False)


def test_a_name_is_judged_by_what_it_resolves_to():
    assert refusal("http://shop.example:4200", OURS, from_internet=False) is None
    assert "control port" in refusal("http://shop.example:4200", OURS, from_internet=False, resolved=["127.0.0.1"])


def test_only_the_user_sends_a_task_to_a_private_address():
    assert refusal("http://10.0.0.1", TASK, from_internet=False) is None
    assert "did not name" in refusal("http://10.0.0.1", TASK, from_internet=True)
    assert refusal("http://192.168.1.5", TASK, from_internet=True) is None


@pytest.mark.parametrize("entry", ["shop.example", "*.shop.example", "https://Shop.Example:8443/cart"])
def test_the_allow_list_goes_by_the_parsed_host(entry):
    def allowed(url):
        return refusal(url, Policy(allow=(entry,)), from_internet=True) is None

    assert all(map(allowed, ["https://shop.example", "https://www.shop.example/a", "about:blank"]))
    assert not any(
        map(
            allowed,
            [
                "https://myshop.example",
                "https://shop.example.evil.example",
                "https://shop.example@evil.example",
                "https://evil.example/shop.example",
            ],
        )
    )


def test_look_alikes_are_flagged_and_the_real_thing_is_not():
    def flagged(host):
        return look_alike_warning(f"https://{host}/", ["teashop.com"]) is not None

    assert all(map(flagged, ["paypa1.com", "arnazon.com", "xn--pple-43d.com", "paypal.com.secure.net", "teashoop.com"]))
    assert not any(map(flagged, ["paypal.com", "www.amazon.co.uk", "teashop.com", "wikipedia.org", "127.0.0.1"]))


def test_plain_http_matters_only_off_this_machine():
    assert [is_plain_http(url) for url in ("http://shop.example", "https://shop.example", "http://127.0.0.1:1")] == [
        True,
        False,
        False,
    ]


def test_a_callers_allow_list_never_widens_the_users():
    users = Policy(allow=("shop.example", "eu.other.example"))
    assert narrowed(users, ["www.shop.example", "other.example", "evil.example"]).allow == (
        "www.shop.example",
        "eu.other.example",
    )
    assert narrowed(users, ["*"]).allow == users.allow
    with pytest.raises(UserError, match="allows none"):
        narrowed(users, ["evil.example"])
