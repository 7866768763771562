import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openfang.core.requests import Request
from openfang.web.gate.calls import mutation_fields
from openfang.web.gate.network import Suspicion, judge_request
from openfang.web.gate.operations import changes_state, names_payment
from openfang.web.gate.platform_operations import completes_order, table
from openfang.web.scene.facts import Cell, PageFacts
from openfang.web.scene.scene import Scene

READY = [Scene(PageFacts(cells=[Cell(text="Total $45.00"), Cell(text="Visa ending in 1881")]))]
STORE_API = "/wp-json/wc/store/v1"


def sent(line, body="", **more):
    method, path = line.split(" ", 1)
    return Request(
        method, f"https://tea.example{path}", "XHR", body if isinstance(body, str) else json.dumps(body), **more
    )


def multipart(**fields):
    parts = [f'--x\r\nContent-Disposition: form-data; name="{key}"\r\n\r\n{value}\r\n' for key, value in fields.items()]
    return "".join(parts) + "--x--\r\n"


def batch(*paths):
    return {"requests": [{"path": path, "method": "POST", "body": {}} for path in paths]}


ORDERS = {
    "a shop in a folder": sent(f"POST /blog/de{STORE_API}/checkout/"),
    "a route in the query": sent("POST /index.php?lang=fr&rest_route=%2Fwc%2Fstore%2Fv1%2Fcheckout%2F913"),
    "an escaped path": sent("POST //rest/nl/V1/guest-carts/Zx9/payment%2Dinformation;jsessionid=4"),
    "an action that is not first in the query": sent("POST /fr/?lang=fr&wc-ajax=checkout"),
    "a batch": sent(f"POST {STORE_API}/batch", batch("/wc/store/v1/cart/add-item", "/wc/store/v1/checkout?x=1")),
    "multipart": sent("POST /kasse/", multipart(billing_city="Ulm", woocommerce_checkout_place_order="Kaufen")),
    "an override in the body": sent("POST /api/checkouts/R55/complete.json", "_method=put"),
    "an override in a header": sent("POST /rest/V1/carts/mine/order", method_override="put"),
    "an override that the server may ignore": sent("POST /en/checkout/order?_method=GET"),
    "a GET made a POST": sent(f"GET {STORE_API}/checkout?_method=POST"),
    "OpenCart 4": sent("GET /store/index.php?language=de-de&route=extension/acme/payment/invoice.confirm"),
    "OpenCart 4.0": sent("GET /index.php?route=extension/opencart/payment/cheque%7Cconfirm"),
    "OpenCart 3": sent("GET /index.php?route=extension/payment/bank_transfer/confirm"),
    "OpenCart 2": sent("GET /index.php?route=payment/cheque/confirm"),
    "Zen Cart": sent("GET /index.php?main_page=checkout_process&zenid=7"),
    "osCommerce": sent("POST /catalog/checkout_process.php"),
    "AbanteCart": sent("GET /index.php?rt=r/extension/default_cheque/confirm"),
    "CubeCart": sent("GET /index.php?_a=gateway"),
    "PrestaShop": sent("POST /es/module/ps_checkpayment/validation"),
    "Sylius": sent("POST /en_US/checkout/complete", "_method=PUT&sylius_checkout_complete%5Bnotes%5D="),
    "Drupal": sent("POST /checkout/31/review", "form_id=commerce_checkout_flow_multistep_default&op=Betalen"),
    "a nonce for the shop": sent("POST /donations", {"paymentMethodNonce": "tokencc_9"}),
    "PayPal with a saved way to pay": sent("POST /v2/checkout/orders", {"intent": "CAPTURE", "payment_source": {"paypal": {"vault_id": "v7"}}}),
    "an alias": sent("POST /shop-api", {"query": "mutation Save { saved: addPaymentToOrder(input: {method: \"x\"}) { id } }"}),
    "a second field": sent("POST /graphql/", {"query": "mutation { checkoutEmailUpdate { id } transactionProcess { id } }"}),
    "a second operation": sent("POST /gql", {"query": "query A { me { id } } mutation B { placeOrder { id } }", "operationName": "B"}),
    "an array": sent("POST /gql", [{"query": "{ cart { id } }"}, {"query": "mutation { placeOrder { id } }"}]),
    "a persisted query": sent("POST /gql", {"operationName": "checkoutComplete", "extensions": {"persistedQuery": {}}}),
    "a persisted query by GET": sent("GET /gql?operationName=SubmitForCompletion&id=4"),
    "a bare document": sent("POST /gql", "mutation { placeOrder { id } }"),
    "GraphQL with a file": sent("POST /gql", multipart(operations='{"query": "mutation { placeOrder { id } }"}')),
    "GraphQL over a socket": sent("WS /gql", {"type": "subscribe", "payload": {"query": "mutation { placeOrder }"}}),
    "JSON-RPC": sent("POST /rpc", [{"jsonrpc": "2.0", "method": "complete_checkout"}]),
    "a long body": sent("POST /gql", {"note": "x" * 200_000, "query": "mutation { placeOrder { id } }"}),
}  # fmt: skip
OTHERS = {
    "a choice of how to pay": sent(f"POST {STORE_API}/checkout?__experimental_calc_totals=true", method_override="PUT"),
    "a batch of cart changes": sent(f"POST {STORE_API}/batch", batch("/wc/store/v1/cart/apply-coupon")),
    "a review that quotes the form": sent("POST /?wc-ajax=update_order_review", "post_data=woocommerce_pay%3D1"),
    "Magento's saved method": sent("POST /rest/all/V1/carts/mine/set-payment-information"),
    "Salesforce's step before the review": sent("POST /on/demandware.store/Sites-t-Site/en/CheckoutServices-SubmitPayment"),
    "Adyen's gift card order": sent("POST /checkoutshopper/v1/sessions/S8/orders"),
}  # fmt: skip
UNKNOWN = {
    "a page": sent(f"GET {STORE_API}/checkout"),
    "a longer step": sent("POST /precheckout/order"),
    "a return address": sent("GET /login?next=/checkout_process.php"),
    "a search": sent("GET /search?query=placeOrder"),
    "new totals": sent("POST /kasse/", "woocommerce_checkout_place_order=1&woocommerce_checkout_update_totals=1"),
    "an empty nonce": sent("POST /checkout", "payment_method_nonce=&coupon=TEA"),
    "a batch with a stranger": sent(f"POST {STORE_API}/batch", batch("/wc/store/v1/cart/add-item", "/acme/v1/go")),
    "a harmless path before another route": sent(f"POST {STORE_API}/cart/add-item?rest_route=/acme/v1/go"),
    "a query's field": sent("POST /gql", {"operationName": "placeOrder", "query": "query placeOrder { placeOrder }"}),
}


@pytest.mark.parametrize("name", ORDERS)
def test_an_order_is_stopped_behind_a_trusted_control_on_any_page(name):
    assert completes_order(ORDERS[name]) is True
    assert changes_state(ORDERS[name])
    assert judge_request(ORDERS[name], Suspicion("known")).outcome == "ask"


@pytest.mark.parametrize("name", OTHERS)
def test_what_is_known_to_be_no_order_is_sent_from_a_checkout(name):
    assert completes_order(OTHERS[name]) is False
    assert judge_request(OTHERS[name], Suspicion("known", READY)).outcome == "send"


@pytest.mark.parametrize("name", UNKNOWN)
def test_the_table_does_not_guess(name):
    assert completes_order(UNKNOWN[name]) is None


def test_a_card_number_is_stopped_even_on_its_way_to_no_order():
    request = sent("POST /v1/payment_methods", "card[number]=5555555555554444")
    assert judge_request(request, Suspicion("known", READY)).outcome == "ask"


def test_an_address_or_a_forms_target_is_looked_up():
    assert names_payment("GET", "https://tea.example/index.php?main_page=checkout_process")
    assert names_payment("POST", "https://tea.example/checkout/update/confirm")
    assert not names_payment("GET", "https://tea.example/index.php?main_page=checkout_confirmation")


@pytest.mark.parametrize(
    ("document", "fields"),
    [
        ("mutation Go($a: In = {b: 1}) @live { x: pay(note: \"} ) tip\") { refund } bid @skip(if: $b) }", ["pay", "bid"]),
        ("# mutation { tip }\nmutation { __typename ... on Mutation { pay { id } } ... { bid } }", ["pay", "bid"]),
        ("fragment F on Mutation { pay } fragment G on Cart { id } mutation { ...F bid { ...G } }", ["pay", "bid"]),
        ("query mutation { pay }", []),
    ],
)  # fmt: skip
def test_only_a_mutations_own_fields_are_its_operations(document, fields):
    assert mutation_fields(document) == fields


def test_an_unknown_platforms_mutation_is_read_by_its_name_behind_an_alias():
    assert names_payment("POST", "https://tea.example/gql", '{"query": "mutation { a: note b: finalizeOrder }"}')


KEYS = st.sampled_from(["query", "requests", "path", "method", "body", "payload", "jsonrpc", "params", "operations"])
TEXT = st.text('{}()[]:/."#@ amutiong', max_size=20)


@given(st.recursive(st.none() | TEXT, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8))
def test_a_malformed_body_does_not_hide_an_orders_route(body):
    assert completes_order(sent("POST /store/carts/c_4/complete", body)) is True


def test_every_row_has_a_source_and_something_to_match():
    assert [row.platform for row in table() if not (row.source and (row.route or row.operation or row.fields))] == []
