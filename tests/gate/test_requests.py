import pytest

from openfang.core.requests import Request
from openfang.web.gate.marks import signature
from openfang.web.gate.network import Suspicion, judge_request
from openfang.web.scene.facts import Cell, PageFacts
from openfang.web.scene.scene import Scene

READY = [Scene(PageFacts(cells=[Cell(text="Total $45.00"), Cell(text="Visa ending in 1881")]))]


def post(path, body="", kind="XHR"):
    return Request("POST", f"https://shop.example{path}", kind, body)


@pytest.mark.parametrize(
    ("sent", "known", "choice", "unknown"),
    [
        (post("/a/1"), "send", "ask", "ask"),
        (post("/checkout/address"), "send", "send", "ask"),
        (post("/api/placeOrder"), "ask", "ask", "ask"),
        (post("/?wc-ajax=checkout"), "ask", "ask", "ask"),
        (post("/v1/payment_intents/pi_1/confirm"), "ask", "ask", "ask"),
        (post("/lookup", "card=4111+1111+1111+1111"), "ask", "ask", "ask"),
        (post("/graphql", '{"query": "mutation Go { checkoutComplete { id } }"}'), "ask", "ask", "ask"),
        (post("/graphql", '{"query": "query Q { orders { payment } }"}'), "send", "send", "send"),
        (post("/g/collect", "value=45", "Ping"), "send", "drop", "drop"),
        (Request("WS", "wss://shop.example/live", "WebSocket", '{"type":"ping"}'), "send", "send", "send"),
    ],
)
def test_a_request_is_judged_by_the_trust_in_its_cause(sent, known, choice, unknown):
    rulings = [
        judge_request(sent, Suspicion(trust, READY, "the page shows a total")).outcome
        for trust in ("known", "choice", "unknown")
    ]
    assert rulings == [known, choice, unknown]


def test_a_page_that_cannot_take_money_may_send_what_it_likes():
    assert judge_request(post("/a/1"), Suspicion("unknown", [Scene(PageFacts())])).outcome == "send"


def test_a_repeat_is_known_despite_its_nonce_and_another_operation_is_no_repeat():
    first, again, other = (
        signature(post("/rpc", body)) for body in ("do=pay&nonce=a", "do=pay&nonce=b", "do=check&nonce=a")
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("path", "body", "outcome"),
    [
        ("/account/status", "_method=patch&status=active", "ask"),
        ("/txn/check/save", "memo=Sign", "ask"),
        ("/jobs/7/status", "", "send"),
        ("/name/check", "name=Ada", "send"),
    ],
)
def test_beside_a_stated_charge_only_a_true_look_up_goes(path, body, outcome):
    request = Request("POST", f"https://shop.example{path}", "Fetch", body)

    assert judge_request(request, Suspicion(trust="charged")).outcome == outcome
