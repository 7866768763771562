"""A cookie export gives a site its own cookies, and no other's."""

import json

import pytest

from openfang.core.errors import UserError
from openfang.web.door.cookie_files import cookies_for

ORIGIN = "https://www.shop.example"
SHOP = {"name": "sid", "value": "a=1", "domain": ".shop.example", "path": "/"}
BANK = {"name": "sid", "value": "bank-session", "domain": ".bank.example", "path": "/"}
NETSCAPE = "#HttpOnly_.shop.example\tTRUE\t/\tTRUE\t0\tsid\ta=1\n.bank.example\tTRUE\t/\tTRUE\t0\tsid\tbank-session\n"


def sent(text, origin=ORIGIN):
    return [(cookie["name"], cookie["value"]) for cookie in cookies_for(origin, text)]


@pytest.mark.parametrize(
    "text",
    [
        "sid=a=1;",
        "Cookie: sid=a=1",
        "GET / HTTP/1.1\nHost: www.shop.example\ncookie: sid=a=1\nAccept: */*;q=0.8",
        json.dumps({"name": "sid", "value": "a=1"}),
        json.dumps([SHOP, BANK]),
        json.dumps({"cookies": [BANK, SHOP | {"expires": -1}], "origins": []}),
        f"# Netscape HTTP Cookie File\n\n{NETSCAPE}",
        NETSCAPE.replace("\t", "    "),
    ],
)
def test_each_format_gives_the_sites_own_cookie(text):
    assert sent(text) == [("sid", "a=1")]


@pytest.mark.parametrize(
    "other",
    [
        {"domain": "shop.example"},
        {"domain": ".shop.example", "hostOnly": True},
        {"domain": ".op.example"},
        {"domain": "pay.www.shop.example"},
        {"url": "https://bank.example/"},
        {"host": "bank.example"},
        {"secure": True},
        {"expirationDate": 1_000_000},
        {"name": ""},
    ],
)
def test_a_cookie_that_a_browser_would_not_send_is_left_out(other):
    text = json.dumps([SHOP, {"name": "other", "value": "x"} | other])
    assert sent(text, "http://www.shop.example") == [("sid", "a=1")]


def test_a_cookie_keeps_its_path_and_reaches_no_other_host():
    (cookie,) = cookies_for(ORIGIN, json.dumps([SHOP | {"path": "/admin"}]))
    assert (cookie["domain"], cookie["path"], cookie["secure"]) == ("www.shop.example", "/admin", True)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([BANK]),
        json.dumps([BANK])[:-3],
        '{"cookies": "bank-session"}',
        "Set-Cookie: sid=bank-session",
        "sid=bank-session; Domain=bank.example",
        "sid\tbank-session=\t.bank.example\t/",
        NETSCAPE + "bank-session",
        NETSCAPE.replace("\t0\t", "\t4,000,000,000\t"),
        "# only a comment",
    ],
)
def test_a_refusal_quotes_no_value(text):
    with pytest.raises(UserError, match="cookies") as refusal:
        cookies_for(ORIGIN, text)
    assert "bank-session" not in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "shop.example\tFALSE\t/\tFALSE\t0\t\tnameless\nshop.example\tFALSE\t/\tFALSE\t0\tsid\tabc",
        '```json\n[{"name": " sid ", "value": "abc"}]\n```',
    ],
)
def test_a_nameless_cookie_a_fence_and_stray_spaces_are_left_out(text):
    assert [(each["name"], each["value"]) for each in cookies_for("https://shop.example", text)] == [("sid", "abc")]
