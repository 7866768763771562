"""A person's gestures from the live view, under the gate."""

import pytest

from openfang.core.errors import ActionError
from openfang.core.gestures import DialogAnswer, Key, Position, Stroke, Typing
from tests.support.till import CHECKOUT, THANKS, click, form
from tests.support.waiting import eventually

LOWER_HALF = "style='position:fixed;left:0;top:50%;width:100%;height:50%'"
ORDER_PAGE = CHECKOUT + form(f"<button {LOWER_HALF} autofocus>Place order</button>")
CLICK = Stroke(path=[Position(x=0.5, y=0.9)])


@pytest.mark.parametrize("gesture", [CLICK, Key(key="Enter"), Typing(text=" ")])
async def test_an_order_button_is_not_pressed(till, gesture):
    await till.open(ORDER_PAGE)
    await eventually((await till.page.tab()).focused)  # autofocus comes with the first paint
    with pytest.raises(ActionError, match="may spend money"):
        await till.page.takeover.send(gesture)
    assert till.charges == 0


async def test_nor_is_one_in_a_frame_of_another_origin(till, site):
    site.add("/inner", ORDER_PAGE)
    await till.open(f"<iframe {LOWER_HALF} src={site.other_origin}/inner></iframe>")
    with pytest.raises(ActionError, match="may spend money"):
        await till.page.takeover.send(CLICK)
    assert till.charges == 0


async def test_a_banks_check_is_answered_within_the_same_yes(till, site):
    fields = f"<label>Verification code <input name=otp autofocus></label><button {LOWER_HALF}>Confirm payment</button>"
    site.add("/x9", "<h1>3-D Secure</h1><p>Total $45.00</p>" + form(fields, action="/bank"))
    site.add("/bank", THANKS)
    await till.open(ORDER_PAGE)
    assert (await till.approve(await till.stopped(click("Place order")))).state == "dispatched"
    await eventually((await till.page.tab()).focused)

    await till.page.takeover.send(Typing(text="481516"))
    await till.page.takeover.send(CLICK)

    assert (await till.page.bank_outcome()).state == "confirmed"
    assert (site.received("/bank")[0].form, till.charges) == ({"otp": "481516"}, 1)


async def test_a_sign_in_pop_up_is_followed_and_a_dialog_can_be_answered(till, site):
    site.add("/sso", f"<button {LOWER_HALF} onclick=\"confirm('Share your name?') && window.close()\">Allow</button>")
    await till.open(f"<button {LOWER_HALF} onclick=\"window.open('/sso')\">Sign in with Acme</button>")
    takeover = till.page.takeover

    await takeover.send(CLICK)
    await eventually(lambda: till.page.url.endswith("/sso"))
    await takeover.send(CLICK)
    assert takeover.dialog == "Share your name?"
    await takeover.send(DialogAnswer(accept=True))

    await eventually(lambda: till.page.url.endswith("/page"))
