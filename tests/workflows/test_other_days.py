"""What a recording takes for granted, and another day does not give: the form's presets, the record, the sign-in."""

from urllib.parse import parse_qs

import pytest

from tests.support.model import call
from tests.support.site import Response
from tests.workflows.test_compiling import proposing, reading


class Kitty:
    """A form that opens with the payer and the members of the last bill."""

    def __init__(self, site, what=""):
        self.members, self.ticked, self.payer, self.bills = ["Ana", "Ben"], {"Ana", "Ben"}, "Ana", []
        self._what = what
        self.url = site.add("/", self._page)

    def _page(self, request):
        if request.method == "POST":
            self.bills.append(parse_qs(request.body.decode()))
            return "<p>Saved</p>"
        payers = "".join(f"<option {'selected' * (name == self.payer)}>{name}" for name in self.members)
        boxes = "".join(
            f"<label><input type=checkbox name=for value={name} {'checked' * (name in self.ticked)}>{name}</label>"
            for name in self.members
        )
        return (
            f'<form method=post><label>What <input name=what value="{self._what}"></label>'
            f"<label>Note <input name=note></label><label>Payer <select name=payer>{payers}</select></label>"
            f"{boxes}<button>Save</button></form>"
        )


@pytest.mark.parametrize(
    "steps",
    [
        [call("browser_type", selector="What", text="Milk"), call("browser_click", selector="Save")],
        [call("browser_type", selector="What", text="Milk", submit=True)],
        [call("fill_form", values={"What": "Milk"}, submit=True)],
    ],
)
async def test_what_a_new_form_already_showed_is_set_on_replay(hand, site, learn, steps):
    kitty = Kitty(site)
    await learn("Add Milk, paid by Ana, for everyone", *steps, "Added.", url=kitty.url, proposal={})
    kitty.members, kitty.ticked, kitty.payer = ["Cy", "Ana", "Ben"], {"Ben"}, "Ben"

    assert (await hand.replay("job")).ok
    assert (await hand.replay("job", payer="Cy")).ok

    assert kitty.bills[1] == {"what": ["Milk"], "payer": ["Ana"], "for": ["Cy", "Ana", "Ben"]}
    assert kitty.bills[2]["payer"] == ["Cy"]


async def test_a_records_own_values_are_left_as_others_set_them(hand, site, learn):
    kitty = Kitty(site, what="Milk")
    note = call("browser_type", selector="Note", text="Checked", submit=True)
    await learn("Note Checked on the bill of Ana", note, "Added.", url=kitty.url, proposal={})
    kitty.ticked, kitty.payer = {"Ben"}, "Ben"

    assert (await hand.replay("job")).ok
    assert (kitty.bills[1]["payer"], kitty.bills[1]["for"]) == (["Ben"], ["Ben"])


class Orders:
    """Each order has a page that is named after it, and another with its form."""

    def __init__(self, site):
        self.orders, self.shipped = {}, []
        self._site = site
        self.url = site.add("/", self._list)
        self.add(lamp="20.00", vase="75.00")

    def add(self, **amounts):
        self.orders |= amounts
        for name in amounts:
            self._site.add(f"/orders/{name}", f"<h1>Order {name}</h1><a href=/orders/{name}/edit>Edit</a>")
            self._site.add(f"/orders/{name}/edit", lambda request, name=name: self._edit(request, name))

    def _list(self, _):
        rows = "".join(f"<tr><td><a href=/orders/{n}>{n}</a><td>{amount}" for n, amount in self.orders.items())
        return f"<table><tr><th>Order<th>Amount{rows}</table>"

    def _edit(self, request, name):
        if request.method == "POST":
            self.shipped.append(name)
            return Response("", 303, {"Location": f"/orders/{name}"})
        return f"<ul><li><b>Order {name}</b><form method=post action=/orders/{name}/edit><button>Ship</button></form>"


@pytest.mark.parametrize("by_address", [False, True])
async def test_steps_on_a_chosen_records_pages_go_with_the_choice(hand, site, learn, by_address):
    shop = Orders(site)
    edit = call("browser_navigate", url=f"{site.url}/orders/vase/edit")
    steps = [call("browser_click", selector="vase"), edit if by_address else call("browser_click", selector="Edit")]
    proposal = proposing(reading("top", "Amount", sort="-Amount", top=1), uses=[{"step": 2, "new": "{{top.link}}"}])
    ship = call("browser_click", selector="Ship")
    await learn("Ship the biggest order", *steps, ship, "Shipped.", url=shop.url, proposal=proposal)
    shop.add(desk="310.00")

    assert (await hand.replay("job")).ok
    assert shop.shipped == ["vase", "desk"]


@pytest.mark.parametrize(
    ("request_", "needs_model"), [("Ship all that is packed", True), ("Ship all of Lamp and Vase", False)]
)
async def test_one_change_to_several_unnamed_records_is_not_frozen(site, learn, request_, needs_model):
    site.add("/ship", {})
    button = "<button id={0} onclick=\"fetch('/ship', {{method: 'PUT'}}); this.remove()\">Ship</button>".format
    page = f"<section><h2>Lamp</h2>{button('a')}</section><aside><h3>Vase</h3>{button('b')}</aside>"
    clicks = [call("browser_click", selector=f"#{name}") for name in "ab"]

    saved = await learn(request_, clicks, "Shipped.", url=site.add("/", page), proposal={})

    assert ("needs_model" in saved) is needs_model


@pytest.mark.parametrize("by_skill", [False, True])
async def test_the_clicks_that_bring_up_a_sign_in_are_left_out_when_signed_in(hand, site, learn, by_skill):
    signed_in = set()
    form = (
        "<label><input type=radio onclick='f.hidden = false'>Account</label><form id=f hidden method=post>"
        "<label>Name <input name=u></label><label>Password <input type=password name=p></label><button>Go</button>"
    )

    def login(request):
        if request.method == "GET":
            return form
        signed_in.add("ada")
        return Response("", 303, {"Location": "/"})

    site.add("/login", login)
    url = site.add("/", lambda _: "<p>Points: 250</p>" if signed_in else "<a href=/login>Sign in</a>")
    typed = [
        call("browser_type", selector="Name", text="ada"),
        call("browser_type", selector="Password", text="{{vault:password-1}}", submit=True),
    ]
    entry = [call("log_in", username="ada", password="{{vault:password-1}}")] if by_skill else typed
    steps = [call("browser_navigate", url=url), *(call("browser_click", selector=s) for s in ("Sign in", "Account"))]
    await learn(f"My password is tulip-Otter-93. How many points do I have on {url}?", *steps, *entry, "250 points.")

    assert (await hand.replay("job")).answer == "- Points: 250"
    signed_in.clear()
    assert (await hand.replay("job")).answer == "- Points: 250"
    assert len([each for each in site.received("/login") if each.method == "POST"]) == 2


@pytest.mark.parametrize(
    "entries", ["<table><tr><th>Owner<td>{}<tr><th>State<td>new</table>", "<p>Owner: {}</p><p>State: new</p>"]
)
async def test_a_text_that_has_become_blank_is_told_as_blank(hand, site, learn, entries):
    page = f"<h1>Ticket</h1>{entries}".format
    proposal = proposing({"name": "owner", "page": 1, "label": "Owner"}, answer="Owner: {{owner}}")
    await learn("Who is the owner?", "Marta.", url=site.add("/", page("Marta")), proposal=proposal)
    site.add("/", page(""))

    assert (await hand.replay("job")).answer == "Owner: (blank)"


async def test_braces_on_a_page_are_no_slots_and_a_summary_field_asks_for_no_judgement(hand, site, learn):
    form = (
        '<form method=post><label>Summary {{ as wiki }} <input name=summary placeholder="{{ example }}"></label></form>'
    )
    url = site.add("/", lambda request: "<p>Saved</p>" if request.method == "POST" else form)
    typing = call("browser_type", selector="input", text="Milk", submit=True)
    await learn('Create a ticket with summary "Milk"', typing, "Created.", url=url, proposal={})

    assert (await hand.replay("job")).usage.model_calls == 0
    assert [sent.form for sent in site.received("/")] == [{"summary": "Milk"}] * 2


async def test_a_text_with_braces_is_left_to_a_model_when_it_is_saved(site, learn):
    url = site.add("/", "<form method=post><label>Greeting <input name=greeting></label></form>")
    typing = call("browser_type", selector="Greeting", text="Dear {{name}}", submit=True)
    saved = await learn('Set the greeting to "Dear {{name}}"', typing, "Saved.", url=url, proposal={})
    assert "{{name}}" in saved["needs_model"]
