"""The table of platforms' operations, against what a real browser sends."""

from tests.support.till import CHECKOUT, PAY, THANKS, click


def coupon(request):
    return f'{CHECKOUT}<label>Coupon <input></label><button id=c onclick="{request}">Apply coupon</button>{PAY}'


async def test_an_order_by_get_waits_for_a_yes_and_is_sent_once(till):
    await till.open(coupon("for (const _ of [1, 2]) fetch('/x9?route=extension/acme/payment/cash.confirm')"))
    question = await till.stopped(click("#c"))
    assert till.charges == 0

    await till.approve(question)
    assert till.charges == 1


async def test_a_put_that_travels_as_a_post_is_no_order(till, site):
    path = "/wp-json/wc/store/v1/checkout"
    site.add(path, THANKS)
    await till.open(coupon(f"fetch('{path}', {{method: 'POST', headers: {{'X-HTTP-Method-Override': 'PUT'}}}})"))
    await till.page.act(click("#c"))
    assert path in [request.path for request in site.requests]
