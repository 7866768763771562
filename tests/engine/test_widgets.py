"""Real widget libraries. What the form sends is the judge."""

import os
import shutil

import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import ActionError, NeedsHuman
from openfang.web.skills.checkout_forms import Wishes, fill_step
from openfang.web.skills.controls import read_fields
from openfang.web.skills.forms import fill_form
from openfang.web.skills.login import log_in
from tests.support.widgets import Widgets

pytestmark = pytest.mark.xdist_group("chromium")

SENT = "Object.fromEntries(new FormData(document.forms[0]))"

REACT_SELECT = """import Select from "react-select"; import Async from "react-select/async";
    const options = (...labels) => labels.map((label, index) => ({label, value: `v${index}`}));
    const customers = options("5120 Birch Ltd", "5377 Cedar Ltd", "5378 Cedar Ltd");
    const find = (text) => new Promise((done) => setTimeout(done, 200, customers.filter(({label}) => label.includes(text))));
    const countries = options("Guinea-Bissau", "Guinea", "US Virgin Islands", "United States");
    const App = () => <form method="post" action="/sent"><label>Name <input name="name"/></label>
      <label htmlFor="a">Customer</label><Async inputId="a" name="customer" loadOptions={find} required/>
      <label htmlFor="b">Country</label><Select inputId="b" name="country" options={countries} defaultValue={countries[0]}/>
      <label htmlFor="c">Size</label><Select inputId="c" name="size" options={options("S", "M")} isSearchable={false}/>
      <label htmlFor="d">Plan</label><Select inputId="d" name="plan" options={options("Pro plus", "Pro")} value={{label: "Pro plus", value: "v0"}}/>
      <button>Send</button></form>"""

SELECT2 = """import $ from "jquery"; import select2 from "select2"; import css from "select2/dist/css/select2.css";
    select2(window, $); $("<style>").text(css).appendTo("head");
    $("#country, #state").select2({width: 300});
    $("#country").on("change", () => $("#state").html("<option value=''>Choose<option value=14>Illinois<option value=15>Indiana"));
    $("#town").select2({width: 300, placeholder: "Choose a town", minimumInputLength: 2, ajax: {url: "/towns", dataType: "json", delay: 100}})"""
ADDRESS = """<form method=post action=/sent><p><label>Street address <input name=street required></label>
    <p><label for=town>Town</label> <select id=town name=town required></select>
    <p><label for=state>State</label> <select id=state name=state required><option value=1>Bavaria</select>
    <p><label for=country>Country</label> <select id=country name=country><option value=DE>Germany<option value=US>United States (US)</select>
    <p><label>Postcode <input name=zip></label><button>Continue</button></form>"""

ANTD = """import Select from "antd/es/select";
    const options = Array.from({length: 400}, (_, n) => ({value: `id${n}`, label: `Depot ${n}${n == 250 ? " North" : ""}`}));
    function Field({name, ...props}) { const [value, set] = useState(props.defaultValue ?? "");
      return <p><label htmlFor={name}>{name}</label><Select id={name} options={options} onChange={set} style={{width: 240}} {...props}/>
        <input type="hidden" name={name} value={value}/></p> }
    const App = () => <form method="post" action="/sent"><Field name="Plain" defaultValue="id390"/>
      <Field name="Searched" showSearch optionFilterProp="label"/><Field name="Keyed" showSearch placeholder="Any depot"/><button>Send</button></form>"""

MUI = """import dayjs from "dayjs"; import {DatePicker} from "@mui/x-date-pickers/DatePicker"; import {AdapterDayjs} from "@mui/x-date-pickers/AdapterDayjs";
    import {LocalizationProvider} from "@mui/x-date-pickers/LocalizationProvider";
    import Autocomplete from "@mui/material/Autocomplete"; import MenuItem from "@mui/material/MenuItem"; import TextField from "@mui/material/TextField";
    function App() { const [team, set] = useState(""); return <LocalizationProvider dateAdapter={AdapterDayjs}><form method="post" action="/sent">
      <DatePicker label="Deadline" name="due" defaultValue={dayjs("2027-01-15")}/>
      <DatePicker label="Start" name="start" format="DD.MM.YYYY" defaultValue={dayjs("2027-02-10")}/>
      <TextField select label="Priority" name="priority" defaultValue="1"><MenuItem value="1">Low</MenuItem><MenuItem value="2">High</MenuItem></TextField>
      <Autocomplete options={["Design", "Support desk"]} onChange={(_, chosen) => set(chosen ?? "")} renderInput={(props) => <TextField {...props} label="Team"/>}/>
      <input type="hidden" name="team" value={team}/><button>Save</button></form></LocalizationProvider> }"""

CODE = """import Otp from "react-otp-input";
    function App() { const [code, set] = useState(""); return <form method="post" action="/home"><h1>Enter your code</h1>
      <Otp value={code} onChange={set} numInputs={6} renderInput={(props) => <input {...props}/>}/>
      <input type="hidden" name="code" value={code}/><button>Verify</button></form> }"""

CONTROLLED = """function Count({name, least}) { const [count, set] = useState(least);
      return <label>{name}<input name={name} type="number" value={count} onChange={({target}) => set(Math.min(99, Math.max(least, Number(target.value))))}/></label> }
    const App = () => <form><Count name="Quantity" least={1}/><Count name="Pack" least={5}/></form>"""


@pytest.fixture(scope="module")
def widgets():
    if not shutil.which("npm") and not os.environ.get("REQUIRE_NPM"):
        pytest.skip("npm is not installed")
    return Widgets()


@pytest.fixture
def address_form(widgets, site):
    towns = [{"id": "t7", "text": "Larkfield"}, {"id": "t8", "text": "Larkfield East"}]
    site.add("/towns", lambda request: {"results": [town for town in towns if request.query["q"] in town["text"]]})
    return ADDRESS + widgets.script(SELECT2)


async def sent_by(guarded_page, site, html, values):
    site.add("/sent", "<h1>Thank you</h1>")
    await guarded_page.act(Navigate(url=site.add("/", html)))
    await fill_form(guarded_page, values, {})
    [sent] = site.received("/sent")
    return sent.form


async def test_a_controlled_number_that_is_never_empty_is_replaced_or_says_what_it_holds(page, widgets):
    await page.open(widgets.react(CONTROLLED))

    await page.fill("Quantity", "2")
    await page.fill("Pack", "12")  # its first digit alone is put up to 5

    assert await page.js(SENT) == {"Quantity": "2", "Pack": "12"}
    for text, held in [("", "1"), ("120", "99")]:
        with pytest.raises(ActionError, match=f'holds "{held}"'):
            await page.fill("Quantity", text)


async def test_react_select_is_searched_opened_and_chosen_again(page, widgets):
    await page.open(widgets.react(REACT_SELECT))

    for name, option in [("Customer", "Birch"), ("Country", "Guinea"), ("Size", "M"), ("Customer", "5377 Cedar Ltd")]:
        await page.select(name, option)

    assert await page.js(SENT) == {"name": "", "customer": "v1", "country": "v1", "size": "v1", "plan": "v0"}
    assert 'combobox "Size"' in await page.tab.observe()


async def test_a_choice_that_is_unclear_missing_or_not_taken_is_an_error(page, widgets):
    await page.open(widgets.react(REACT_SELECT))

    for name, option, problem in [
        ("Customer", "Cedar", r"Several options match .* 5377 Cedar Ltd \| 5378 Cedar Ltd"),
        ("Size", "XL", r"No option matches .* S \| M"),
        ("Plan", "Pro", 'holds "Pro plus"'),
    ]:
        with pytest.raises(ActionError, match=problem):
            await page.select(name, option)

    assert await page.js(SENT) == {"name": "", "customer": "", "country": "v0", "size": "", "plan": "v0"}


async def test_a_form_with_react_selects_is_filled_or_asked_about(guarded_page, site, widgets):
    values = {"name": "Robin Vale", "country": "US", "size": "M"}
    with pytest.raises(NeedsHuman, match="I still need: Customer"):
        await sent_by(guarded_page, site, widgets.react(REACT_SELECT), values)
    with pytest.raises(NeedsHuman, match='Customer: No option matches "Oak"'):
        await fill_form(guarded_page, {"customer": "Oak"}, {})

    sent = await sent_by(guarded_page, site, widgets.react(REACT_SELECT), values | {"customer": "5377 Cedar Ltd"})

    assert sent == {"name": "Robin Vale", "customer": "v1", "country": "v3", "size": "v1", "plan": "v0"}


async def test_select2_is_chosen_by_its_label_or_by_its_face(page, address_form):
    await page.open(address_form)

    await page.select("Country", "United States")
    await page.select("Town", "Larkfield East")
    assert (await page.js(SENT))["town"] == "t8"
    await page.select("#town + * [role=combobox]", "Larkfield")
    with pytest.raises(ActionError, match='No option matches "Nowhere"'):
        await page.select("Town", "Nowhere")

    assert await page.js(SENT) == {"street": "", "town": "t7", "state": "", "country": "US", "zip": ""}


async def test_a_checkout_fills_select2_for_country_state_and_town(guarded_page, site, address_form):
    await guarded_page.act(Navigate(url=site.add("/", address_form)))
    [form] = {field.form for field in await read_fields(guarded_page)}

    await fill_step(guarded_page, form, Wishes({"address": "1 Main St, Larkfield, IL 62701, USA"}, {}))

    held = {field.name: field.value for field in await read_fields(guarded_page)}
    assert held == {"street": "1 Main St", "town": "t7", "state": "14", "country": "US", "zip": "62701"}


async def test_an_option_far_down_a_virtual_list_is_found_with_or_without_search(page, widgets):
    await page.open(widgets.react(ANTD))

    for name, option in [("Plain", "Depot 31"), ("Searched", "Depot 377"), ("Keyed", "Depot 180")]:
        await page.select(name, option)
    assert await page.js(SENT) == {"Plain": "id31", "Searched": "id377", "Keyed": "id180"}

    await page.select("Plain", "North")
    await page.select("Searched", "Depot 3")
    assert await page.js(SENT) == {"Plain": "id250", "Searched": "id3", "Keyed": "id180"}


async def test_a_form_with_antd_selects_is_filled(guarded_page, site, widgets):
    values = {"Plain": "Depot 40", "Searched": "Depot 377", "Keyed": "Depot 20"}

    sent = await sent_by(guarded_page, site, widgets.react(ANTD), values)

    assert sent == {"Plain": "id40", "Searched": "id377", "Keyed": "id20"}


async def test_a_date_in_sections_takes_its_own_order_iso_or_words(page, widgets):
    await page.open(widgets.react(MUI))

    for name, text, held in [
        ("Deadline", "11/23/2028", "11/23/2028"),
        ("Deadline", "1/2/2029", "01/02/2029"),
        ("Deadline", "March 5, 2027", "03/05/2027"),
        ("Start", "2028-12-31", "31.12.2028"),
        ("Start", "", ""),
    ]:
        await page.fill(name, text)
        assert (await page.js(SENT))["due" if name == "Deadline" else "start"] == held

    for text, problem in [("23/11/2028", "holds"), ("11/2028", "3 parts: Month, Day, Year")]:
        with pytest.raises(ActionError, match=problem):
            await page.fill("Deadline", text)


async def test_a_form_with_mui_fields_is_filled(guarded_page, site, widgets):
    sent = await sent_by(
        guarded_page, site, widgets.react(MUI), {"deadline": "2028-11-23", "priority": "High", "team": "Support"}
    )

    assert sent == {"due": "11/23/2028", "start": "10.02.2027", "priority": "2", "team": "Support desk"}


async def test_code_boxes_take_a_code_over_an_old_one_and_refuse_one_too_long(page, widgets):
    await page.open(widgets.react(CODE))

    for code in ("111222", "482 913"):
        await page.fill("character 1", code)
    with pytest.raises(ActionError, match="take 6 characters, not 7"):
        await page.fill("character 1", "1234567")

    assert await page.js(SENT) == {"code": "482913"}


async def test_a_sign_in_types_its_code_into_boxes(guarded_page, site, widgets):
    site.add("/code", widgets.react(CODE))
    site.add("/home", "<h1>Your account</h1><a href=/out>Sign out</a>")
    form = "<h1>Sign in</h1><form method=post action=/code><input type=email name=e><input type=password name=p><button>Sign in</button></form>"
    await guarded_page.act(Navigate(url=site.add("/", form)))

    assert await log_in(guarded_page, "robin@example.com", "maple-Otter-52", "482913")
    assert [request.form for request in site.received("/home")] == [{"code": "482913"}]


async def test_a_list_that_is_slow_to_open_is_waited_for(page):
    await page.open(
        """<div role=combobox tabindex=0 id=c aria-label=Depot aria-controls=l aria-expanded=false
          onclick="this.ariaExpanded = true; setTimeout(() => l.hidden = false, 1500)">Choose</div>
        <div role=listbox id=l hidden><div role=option onclick="c.textContent = this.textContent; c.ariaExpanded = false; l.hidden = true">North</div></div>"""
    )

    await page.select("Depot", "North")

    assert await page.js("c.textContent") == "North"
