"""The cart holds what was asked for, or the skill says that it does not."""

from decimal import Decimal

import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import ActionError, NeedsHuman
from openfang.web.skills.cart import add_to_cart, change_cart
from openfang.web.skills.search import Wanted, search_site
from openfang.web.skills.shopping_list import fill_cart
from tests.support.model import call
from tests.support.site import Response

SIZES = "<label>Size <select name=size><option value=''>Choose<option>S<option>M</select></label>"
SCRIPTED_CART = """const draw = () => { c.className = ''; if (!n) return c.textContent = 'Your cart is empty';
  if (!window.q) c.innerHTML = '<table><tr><td>Mug<td><input id=q type=number aria-label=Quantity><td id=l></table><p id=t></p>';
  q.value = n; l.textContent = `$${n * 10}.00`; t.textContent = `Total: $${n * 10}.00`;
  q.oninput = () => { n = +q.value || n; draw() } }; draw()"""  # like React's, the box refuses to be empty


async def test_a_cart_that_is_drawn_late_is_waited_for_and_its_quantity_is_replaced(guarded_page, corner, site):
    loader = "<script>onload = () => setTimeout(() => document.head.append(Object.assign(document.createElement('script'), {src: '/cart.js'})), 1200)</script>"
    corner.page("cart", lambda _: f'<h1>Cart</h1><div id=c class=is-loading style="height:80px"></div>{loader}')
    site.add(
        "/cart.js",
        lambda _: Response(f"let n = {corner.cart.get('Mug', 0)}; {SCRIPTED_CART}", content_type="text/javascript"),
    )

    added = await add_to_cart(guarded_page, Wanted(query="Mug"), {}, 2)

    assert [(line.quantity, line.price) for line in added.cart.items] == [(2, 10)]


async def test_a_quantity_that_the_shop_does_not_take_is_an_error(guarded_page, corner):
    corner.takes_quantities = False
    with pytest.raises(ActionError, match="holds 1 of"):
        await add_to_cart(guarded_page, Wanted(query="Mug"), {}, 2)

    corner.page(
        "cart",
        lambda _: (
            "<h1>Cart</h1><table><tr><td>Pen<td><input value=1 aria-label=Quantity><td>$2.00</table><p>Total: $2.00</p>"
        ),
    )
    with pytest.raises(ActionError, match="sums did not follow"):
        await add_to_cart(guarded_page, Wanted(query="Pen"), {}, 2)


async def test_a_product_with_a_longer_name_is_no_stand_in(guarded_page, corner):
    await guarded_page.act(Navigate(url=f"{corner.url}cart"))
    await fill_cart(guarded_page, ["1 x Mug"])
    await guarded_page.act(Navigate(url=f"{corner.url}item?t=Mug with Gold Rim"))
    await add_to_cart(guarded_page, Wanted(query="Mug"), {}, 2)

    assert corner.cart == {"Mug": 2}


async def test_a_limit_holds_for_the_variant_and_for_the_price_in_the_cart(guarded_page, corner):
    corner.on_product = "<label>Finish <select name=f><option>Plain<option>Glazed (+$8.00)</select></label>"
    with pytest.raises(ActionError, match=r"costs \$18\.00"):
        await add_to_cart(guarded_page, Wanted(query="Mug", max_price=Decimal(16)), {"finish": "glazed"})
    assert corner.cart == {}

    corner.rise = 7
    with pytest.raises(ActionError, match="took it out again"):
        await add_to_cart(guarded_page, Wanted(query="Mug", max_price=Decimal(16)), {"finish": "plain"})
    assert corner.cart == {}


async def test_an_option_goes_to_the_question_of_its_name_and_a_doubtful_one_is_asked_about(guarded_page, corner):
    yes_or_no = "<label>{0} <select name={0}><option>No<option>Yes</select></label>".format
    colours = "<label>Colour <select name=colour><option>Red<option>Light blue<option>Navy blue</select></label>"
    corner.on_product = yes_or_no("Handle") + yes_or_no("Logo") + colours + "<label>Engraving <input name=text></label>"
    with pytest.raises(NeedsHuman, match=r"Light blue / Navy blue"):
        await add_to_cart(guarded_page, Wanted(query="Mug"), {"color": "blue"})

    await add_to_cart(guarded_page, Wanted(query="Mug"), {"logo": "yes", "color": "navy blue", "engraving": "For Al"})

    assert corner.sent == {"Handle": "No", "Logo": "Yes", "colour": "Navy blue", "text": "For Al"}


async def test_a_remembered_size_is_used_for_what_it_is_about(guarded_page, corner):
    corner.on_product = SIZES
    with pytest.raises(NeedsHuman, match=r"Size \(S / M\)"):
        await add_to_cart(guarded_page, Wanted(query="Mug"), {}, remembered={"shirt size": "S"})

    await add_to_cart(guarded_page, Wanted(query="Mug"), {}, remembered={"shirt size": "S", "size": "medium"})

    assert corner.sent == {"size": "M"}


async def test_what_the_shop_slips_in_is_removed_and_what_the_user_left_stays(guarded_page, corner):
    corner.cart, corner.slips_in = {"Pen": 1}, "Cleaning Brush"
    corner.on_product = "<label><input type=radio name=plan value=often checked> Subscribe, no commitment</label><label><input type=radio name=plan value=once> One-time purchase</label>"

    await add_to_cart(guarded_page, Wanted(query="Mug"), {})

    assert (corner.cart, corner.sent["plan"]) == ({"Pen": 1, "Mug": 1}, "once")


async def test_a_line_is_changed_or_removed_by_its_name_and_the_cart_is_emptied(guarded_page, corner):
    corner.cart = {"Mug with Gold Rim": 1, "Mug": 1, "Pen": 2, "Pen with Gold Cap": 1}
    await change_cart(guarded_page, "mug", 3)
    await change_cart(guarded_page, "pens", 0)
    assert corner.cart == {"Mug with Gold Rim": 1, "Mug": 3, "Pen with Gold Cap": 1}

    with pytest.raises(ActionError, match="could be any of these"):
        await change_cart(guarded_page, "gold", 0)
    await change_cart(guarded_page, "*", 0)
    assert corner.cart == {}


async def test_a_skill_in_doubt_asks_the_model_once_and_checks_the_answer_at_each_use(hand, model, corner):
    corner.add_label = "Gimme"
    addition = call("add_to_cart", url=f"{corner.url}item?t=Mug")

    def picks_the_button(request):
        return next(
            line.partition(".")[0] for line in request["messages"][-1]["content"].splitlines() if '"Gimme"' in line
        )

    without_model = await hand.run(f"Add it to the cart on {corner.url}item?t=Mug")
    assert "no working add-to-cart button" in without_model.answer

    hand.use(model)
    model.script = [addition, picks_the_button, "No.", "Added."]  # the gate asks whether "Gimme" pays
    assert (await hand.run("Get me the mug")).usage.model_calls == 4
    corner.cart.clear()
    model.script = [addition, "Added."]
    assert ((await hand.run("Get me the mug")).usage.model_calls, corner.cart) == (2, {"Mug": 1})

    corner.cart.clear()
    corner.page("add", lambda _: "<h1>Saved for later</h1>")
    model.script = [addition, addition, "0", "Could not."]
    await hand.run("Get me the mug")
    failure, question = (asked["messages"][-1]["content"] for asked in model.asked[-3:-1])
    assert "is not in the cart" in failure
    assert 'heading "Cart"' in failure  # the error comes with the page
    assert "Which control" in question  # what was kept has been forgotten


async def test_a_buy_button_that_fills_the_cart_and_a_search_from_the_cart_are_no_payments(guarded_page, corner):
    guarded_page.policy = guarded_page.policy.model_copy(update={"approval_mode": True})
    corner.page(
        "item",
        lambda _: (
            '<h1>Mug</h1><p class=price>$10.00</p><form method=post action="/add?t=Mug"><input type=submit name=add_cart value=Buy></form>'
        ),
    )
    await add_to_cart(guarded_page, Wanted(query="Mug"), {})
    assert corner.cart == {"Mug": 1}

    search = "<form action=/><input name=q aria-label=Search><button>Go</button></form>"
    corner.page("cart", lambda _: f"{search}<h1>Cart</h1>{corner.lines()}<a href=/checkout>Checkout</a>")
    await guarded_page.act(Navigate(url=f"{corner.url}cart"))
    assert (await search_site(guarded_page, Wanted(query="Pen"))).items[0].title == "Pen"


async def test_an_option_that_the_title_names_is_pressed(guarded_page, corner):
    corner.prices["Cup - Yellow"] = 15
    await guarded_page.act(Navigate(url=corner.url))
    swatch = '<button type=button onclick="colour.value = textContent">{}</button>'.format
    corner.on_product = swatch("White") + swatch("Yellow") + "<input type=hidden id=colour name=colour>"

    await add_to_cart(guarded_page, Wanted(query="Cup - Yellow"), {})

    assert corner.sent == {"colour": "Yellow"}


async def test_a_shop_that_adds_only_after_an_animation_is_waited_for(guarded_page, corner):
    send_late = "event.preventDefault(); setTimeout(() => fetch(this.form.action, {method: 'POST'}), 1000)"
    corner.page("item", lambda request: corner.item(request).replace("<button>", f'<button onclick="{send_late}">'))

    await add_to_cart(guarded_page, Wanted(query="Pen"), {})

    assert corner.cart == {"Pen": 1}
