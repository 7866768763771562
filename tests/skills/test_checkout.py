"""Checkouts as shops really build them, and the order held against the request."""

import pytest

from openfang.core.actions import Click, Navigate, Target
from openfang.core.errors import ActionError, NeedsHuman
from openfang.host.vault.vault import Secret
from openfang.web.skills.cart import add_to_cart
from openfang.web.skills.checkout import check_out
from openfang.web.skills.search import Wanted
from tests.support.corner_shop import ADDRESS_FIELDS, BUYER, ORDER_BUTTON, CornerShop, redirect
from tests.support.till import CARD

JO = {"name": "Jo Li", "address": "1 Main St, Springfield, 62701"}


def radios(legend, name, *labels):
    answers = (
        f'<label><input type=radio name={name} value="{label}" {"checked" * (not index)}> {label}</label>'
        for index, label in enumerate(labels)
    )
    return f"<fieldset><legend>{legend}</legend>{''.join(answers)}</fieldset>"


async def question(guarded_page, values=JO, **options):
    with pytest.raises(NeedsHuman) as stop:
        await check_out(guarded_page, values, {}, **options)
    assert stop.value.approval, stop.value
    return stop.value.approval


async def test_a_one_page_checkout_with_dialogs_is_walked_once(guarded_page, corner):
    corner.cart = {"Mug": 1}
    page = f"""<h1>Checkout</h1><div style="float:right;width:140px"><h3>Newsletter</h3><form><input type=email required aria-label=Email><button>Go</button></form></div>
        <form onsubmit="event.preventDefault(); ok.textContent = 'Success: address saved'">{ADDRESS_FIELDS}<button>Continue</button></form><p id=ok></p>
        <fieldset><legend>Delivery</legend><input id=way name=shipping_method readonly><button onclick="d.showModal()">Choose</button></fieldset>
        <dialog id=d><form method=dialog onsubmit="go.disabled = !ok.textContent; way.value = this.s.value">{radios("Delivery", "s", "Post", "Courier")}<button>Continue</button></form></dialog>
        <p>Total: $15.00</p><button id=go disabled>Confirm order</button>"""
    corner.page("checkout", lambda _: page)

    asked = await question(guarded_page, JO | {"delivery": "courier"})

    assert (asked.control, asked.address, asked.delivery_method) == ("Confirm order", BUYER, "Courier")


async def test_the_users_methods_are_chosen_and_the_shops_extras_are_declined(guarded_page, corner):
    corner.cart = {"Mug": 1}
    corner.on_checkout = (
        radios("Shipping", "ship", "Standard $0.00", "Express $9.00")
        + radios("Payment", "pay", "Bank transfer", "Cash on delivery")
        + "<label><input type=checkbox name=cover checked> Shipping protection ($2.95)</label><label><input type=checkbox name=news checked> Send me offers</label>"
        + "<label>Tip <select name=tip><option value=0>No tip<option value=15 selected>15%</select></label><label><input type=checkbox name=wrap> Gift wrap ($3.00)</label>"
    )  # fmt: skip
    with pytest.raises(NeedsHuman, match=r'no payment by "bitcoin".*Bank transfer / Cash on delivery'):
        await check_out(guarded_page, JO | {"payment": "bitcoin"}, {})

    asked = await question(guarded_page, JO | {"payment": "cash", "delivery": "express", "gift wrap": "yes"})

    assert {name: corner.sent.get(name) for name in ("ship", "pay", "cover", "news", "tip", "wrap")} == {"ship": "Express $9.00", "pay": "Cash on delivery", "cover": None, "news": None, "tip": "0", "wrap": "on"}  # fmt: skip
    assert (asked.address, asked.delivery_method, asked.payment_method) == (BUYER, "Express", "Cash on delivery")


async def test_a_required_account_is_signed_in_to_and_a_saved_address_is_chosen(guarded_page, corner):
    corner.cart, saved = {"Mug": 1}, radios("Shipping address", "to", "Al Bo, 2 Side St, Ayr, 11111", BUYER)
    account = f"<h1>Sign in</h1><form method=post><input type=email aria-label=Email><input type=password aria-label=Password><button>Sign in</button></form><form method=post action=/new>{ADDRESS_FIELDS}<input type=password required aria-label=Password><button>Submit</button></form>"
    corner.page("checkout", lambda _: account)
    with pytest.raises(NeedsHuman, match="no guest checkout"):
        await check_out(guarded_page, JO, {})

    async def sign_in():
        corner.page(
            "checkout",
            lambda _: f"<h1>Delivery</h1><form method=post action=/review>{saved}<button>Continue</button></form>",
        )
        return await guarded_page.act(Navigate(url=guarded_page.url))

    asked = await question(guarded_page, sign_in=sign_in)

    assert (corner.sent, asked.address) == ({"to": BUYER}, BUYER)


async def test_a_state_that_the_shop_preselects_is_no_part_of_the_users_address(guarded_page, corner):
    corner.cart = {"Mug": 1}
    corner.on_checkout = (
        "<label>State <select name=state><option value=5>California<option value=14>Illinois</select></label>"
    )
    with pytest.raises(NeedsHuman, match="I still need: State"):
        await check_out(guarded_page, JO, {})

    await question(guarded_page, JO | {"address": "1 Main St, Springfield, IL 62701"})

    assert corner.sent["state"] == "14"


async def test_a_coupon_must_lower_the_total(guarded_page, corner):
    corner.cart = {"Mug": 1}

    def cart(_):
        sums = "<p>Coupon TEN: -$1.00<p>Total: $9.00" if corner.sent.get("code") == "TEN" else "<p>Total: $10.00"
        box = "<form method=post><label>Coupon <input name=code></label><button>Apply</button></form>"
        return f"<h1>Cart</h1><p>Mug × 1 $10.00<p>Subtotal: $10.00{sums}{box}<a href=/checkout>Checkout</a>"

    corner.page("cart", cart)
    with pytest.raises(ActionError, match='"OLD" did not lower the total'):
        await check_out(guarded_page, JO | {"coupon": "OLD"}, {})

    assert (await question(guarded_page, JO | {"coupon": "TEN"})).kind == "payment"
    assert corner.sent["code"] == "TEN"


async def test_what_was_not_asked_for_is_named_in_the_question(guarded_page, corner):
    corner.cart, corner.rise = {"Pen": 1}, 3
    await add_to_cart(guarded_page, Wanted(query="Mug"), {})

    assert (await question(guarded_page)).warnings[:2] == [
        '"Mug" now costs $13.00. Its page showed $10.00.',
        'The order also holds 1 × "Pen", $5.00. It was in the cart before.',
    ]


async def test_a_wrong_order_is_put_right_or_never_offered(guarded_page, corner):
    await add_to_cart(guarded_page, Wanted(query="Mug"), {}, 2)
    corner.cart["Mug"] = 12
    await guarded_page.act(Navigate(url=f"{corner.url}review"))
    with pytest.raises(ActionError, match='holds 12 of "Mug", and you asked for 2'):
        await guarded_page.act(Click(target=Target(query="Place order")))

    assert [(item.title, item.quantity) for item in (await question(guarded_page)).items] == [("Mug", 2)]

    corner.cart = {"Mug with Gold Rim": 2}
    await guarded_page.act(Navigate(url=f"{corner.url}cart"))
    with pytest.raises(ActionError, match='"Mug" is not in the order'):
        await check_out(guarded_page, JO, {})


async def test_an_order_to_another_address_is_never_offered(guarded_page, corner):
    corner.cart = {"Mug": 1}
    review = (
        f"<h1>Review your order</h1><p>Ship to: Jo Li, 1 Main St, Springfield</p><p>Total: $10.00</p>{ORDER_BUTTON}"
    )
    corner.page("review", lambda request: redirect("/review") if request.form else review)

    with pytest.raises(ActionError, match='lacks your postcode "62701"'):
        await check_out(guarded_page, JO, {})


async def test_a_task_that_stopped_for_a_question_is_saved_with_one_checkout(hand, site):
    shop = CornerShop(site)
    hand.set(approval_mode="false")
    assert "I still need" in (await hand.say(f"Buy the Pen on {shop.url}")).answer
    await hand.say(BUYER)
    assert (await hand.say("yes")).approval.order_number == "7"

    await hand.save("pen")

    assert (hand.home.root / "workflows/pen.toml").read_text().count('do = "check_out"') == 1
    assert (await hand.replay("pen")).approval.address == BUYER


async def test_radios_and_boxes_that_the_page_draws_itself_are_answered_too(guarded_page, corner):
    corner.cart = {"Mug": 1}
    pick = "for (const each of parentNode.parentNode.querySelectorAll('button')) each.ariaChecked = each === this"
    ways = "".join(f'<div><button role=radio aria-checked={str(not index).lower()} onclick="{pick}">&nbsp;</button>{way}</div>' for index, way in enumerate(("Invoice", "Cash on delivery")))  # fmt: skip
    cover = (
        """<div id=cover role=checkbox aria-checked=true onclick="ariaChecked = false">Parcel insurance $2.00</div>"""
    )
    page = (
        f"<h1>Checkout</h1><h2>Payment</h2><div role=radiogroup>{ways}</div>{cover}<p>Total: $10.00</p>{ORDER_BUTTON}"
    )
    corner.page("checkout", lambda _: page)

    asked = await question(guarded_page, {"payment": "cash on delivery"})

    assert asked.payment_method == "Cash on delivery"
    assert 'aria-checked="true" onclick="ariaChecked' not in await guarded_page.html()


async def test_a_progress_bar_is_no_checkout_button_and_an_offered_account_is_declined(guarded_page, corner):
    corner.cart = {"Mug": 1}
    corner.page(
        "cart",
        lambda _: f"<a href=#>2. Checkout</a><h1>Cart</h1>{corner.lines()}<a href=/checkout>Return to checkout</a>",
    )
    account = """<label><input type=checkbox name=join checked onchange="pw.hidden = pw.disabled = true"> I would like to create an account</label>"""
    corner.on_checkout = f"{account}<input id=pw type=password required aria-label=Password>"

    assert (await question(guarded_page)).address == BUYER
    assert "join" not in corner.sent


async def test_the_vaults_card_is_typed_in_parts_and_no_expiry_is_left_to_the_shop(hand, site, vault):
    shop = CornerShop(site)
    menu = "<label>Expiry {0} <select name={0}><option>{1}<option>{2}</select></label>".format
    card = f"<label>Card number <input name=number></label><label>CCV <input name=code></label>{menu('month', '01', '09')}{menu('year', '2031', '2032')}"
    shop.page(
        "review",
        lambda _: (
            f"<h1>Review your order</h1>{shop.lines()}<form method=post action=/order>{card}<button>Place order</button></form>"
        ),
    )
    hand.set(approval_mode="false")
    for name, kind, value in (("visa", "card", CARD), ("visa-code", "card_code", "737")):
        vault.put(Secret(name=name, kind=kind, origins=[site.url], value=value))
    request = f"Buy the Pen on {shop.url} and ship it to {BUYER}"
    assert "I still need: Expiry month" in (await hand.run(request)).answer

    vault.put(Secret(name="visa-expiry", kind="text", origins=[site.url], value="9/32"))
    await hand.say(request)
    await hand.say("yes")

    assert [shop.sent[name] for name in ("number", "code", "month", "year")] == [CARD, "737", "09", "2032"]


async def test_a_unit_price_that_the_sums_do_not_bear_out_is_the_carts(guarded_page, corner):
    line = "<table><tr><td>Mug<td>2<td>{}</table><p>Subtotal: $16.00<p>Tax: $4.00<p>Total: $20.00"
    corner.page(
        "cart",
        lambda _: (
            "<h1>Cart</h1>"
            + (
                line.format("$10.00<td>$20.00") + "<p><a href=/checkout>Checkout</a>"
                if corner.cart
                else "Your cart is empty"
            )
        ),
    )
    corner.page("review", lambda _: f"<h1>Review your order</h1>{line.format('$19.00')}{ORDER_BUTTON}")
    await add_to_cart(guarded_page, Wanted(query="Mug"), {}, 2)

    assert [item.price for item in (await question(guarded_page)).items] == [10]


async def test_a_select_that_the_page_draws_itself_takes_its_part_of_the_address(guarded_page, corner):
    corner.cart = {"Mug": 1}
    choose = "to.value = land.textContent = this.textContent; list.hidden = true"
    options = "".join(f'<div role=option onclick="{choose}">{name}</div>' for name in ("Canada", "United States"))
    corner.on_checkout = f"""<p><label for=land>Country *</label><button id=land type=button role=combobox onclick="list.hidden = false">Select a country</button></p>
        <div id=list role=listbox hidden>{options}</div><input id=to name=country type=hidden>"""

    asked = await question(guarded_page, JO | {"country": "USA"})

    assert (corner.sent["country"], asked.address) == ("United States", f"{BUYER}, United States")


async def test_a_radio_that_only_shows_the_choice_is_chosen_by_its_words(guarded_page, corner):
    corner.cart = {"Mug": 1}
    way = """<p><input id=post type=radio name=shipping_method onclick="return false"><a href=# onclick="post.checked = true; go.disabled = false; return false">Post</a></p>"""
    corner.page(
        "checkout",
        lambda _: (
            f"<h1>Checkout</h1>{way}<p>Cash on delivery</p><p>Total: $10.00</p><button id=go disabled>Place order</button>"
        ),
    )

    asked = await question(guarded_page, {})

    assert (asked.control, asked.delivery_method) == ("Place order", "Post")


async def test_a_checkout_that_opens_past_its_address_is_taken_back_to_it(guarded_page, corner):
    corner.cart = {"Mug": 1}
    corner.page("address", corner.checkout)
    last_step = (
        f"<h1>Review your order</h1>{corner.lines()}<form action=/address><button>Back</button></form>{ORDER_BUTTON}"
    )
    corner.page("checkout", lambda _: last_step)

    assert (await question(guarded_page)).address == BUYER
    assert corner.sent["street"] == "1 Main St"


async def test_a_select_that_lists_the_users_state_is_for_the_state_whatever_its_label(guarded_page, corner):
    corner.cart = {"Mug": 1}
    corner.on_checkout = "<label>Area <select name=area><option>New Jersey<option>Illinois</select></label>"

    await question(guarded_page, JO | {"address": "1 Main St, Springfield, Illinois, 62701"})

    assert corner.sent["area"] == "Illinois"


async def test_a_cart_that_is_the_checkout_too_is_asked_about_before_an_address_is_typed(hand, site):
    shop = CornerShop(site)
    form = f"<form method=post action=/details>{ADDRESS_FIELDS}<button type=button onclick='this.form.submit()'>Save changes</button></form>"
    shop.page("details", lambda _: redirect("/checkout"))
    shop.page(
        "checkout",
        lambda _: (
            f"<h1>Checkout</h1>{shop.lines(editable=True)}{f'<p>Ship to: {BUYER}</p>{ORDER_BUTTON}' if 'zip' in shop.sent else form}"
            if shop.cart
            else "<h1>Checkout</h1><p>Your cart is empty</p>"
        ),
    )
    shop.cart_path = "/checkout"

    first = (await hand.say(f"Buy the Pen on {shop.url} and ship it to {BUYER}")).approval
    assert (first.kind, "zip" in shop.sent) == ("checkout", False)

    second = (await hand.say("yes")).approval
    assert (second.control, second.address, shop.orders) == ("Place order", BUYER, [])
