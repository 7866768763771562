import pytest

from openfang.core.actions import Navigate
from openfang.web.skills.controls import read_controls

MENU = "<h3>Categories</h3>" + "".join(f"<p><a href=/{name}>{name}</a></p>" for name in ("Tea", "Pots", "Cups"))
SPECIAL = "<div><h3>Specials</h3><a href=/tray>Tray</a><p>$9.00</p><button>Add to cart</button></div>"
MINI_CART = "<div><a href=/mug>Mug</a> $5.00<p>Subtotal: $5.00</p><a href=/cart>View cart</a> <a href=/checkout>Checkout</a></div>"
SIGN_IN = "<form><h3>Sign in</h3><input name=user><input type=password><button>Sign in</button></form>"
HELP = "<a href=/delivery>Delivery</a> <a href=/returns>Returns</a> <a href=/seller>Seller</a> <a href=/help>Help</a>"


@pytest.mark.parametrize("heading_is_above", [False, True])
@pytest.mark.parametrize(
    ("path", "tag", "column", "region"),
    [
        ("/kettle", "div", MENU + SIGN_IN, "frame"),
        ("/kettle", "div", SPECIAL, "frame"),
        ("/kettle", "div", MINI_CART, "frame"),
        ("/kettle", "aside", f"<p>$20.00</p><button>Add to cart</button>{HELP}", "main"),
        ("/kettle", "div", "<form><label>Name <input></label><button>Send</button></form>", "main"),
        ("/cart", "div class=sidebar", f"<p>Total $20.00</p><a href=/checkout>Checkout</a>{HELP}", "main"),
        ("/review", "aside", "<a href=/mug>Mug</a> $5.00<p>Total $5.00</p><button>Place order</button>", "main"),
    ],
)
async def test_a_side_column_is_frame_unless_it_sells_or_sums_up(
    tab, site, heading_is_above, path, tag, column, region
):
    above, within = ("<h1>Kettle</h1>", "") if heading_is_above else ("", "<h1>Kettle</h1>")
    html = f"""{above}<div style="display: flex"><section style="flex: 1">{within}<button>Wide</button></section>
        <{tag} style="width: 200px">{column}</{tag.split()[0]}></div>"""
    await tab.perform(Navigate(url=site.add(path, html)), None)

    wide, *beside = await read_controls(tab)

    assert (wide.region, {control.region for control in beside}) == ("main", {region})
