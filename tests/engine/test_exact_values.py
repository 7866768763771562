import pytest

from openfang.core.actions import Navigate
from openfang.core.errors import ActionError
from openfang.web.skills.forms import fill_form


def rewriting(held):
    return f"""<input id=field aria-label=Field value=old oninput='value = "{held}"'>"""


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("4242424242424242", "4242 4242 4242 4242"),
        ("555-123-4567", "(555) 123 4567"),
        ("1228", "12 / 28"),
        ("sw1a1aa", "SW1A 1AA"),
        ("1250", "$1,250.00"),
        ("12.5", "12,50"),
        ("1/2/2028", "01/02/2028"),
        ("", "(___) ___"),
    ],
)
async def test_a_mask_may_add_punctuation_and_change_case(page, text, held):
    await page.open(rewriting(held))

    await page.fill("Field", text)

    assert await page.js("field.value") == held


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("2", "12"),
        ("Berlin", "BerlinBerlin"),
        ("Main St", "1 Main St"),
        ("62701", "6270162701"),
        ("1.5", "15"),
        ("1250", "12.50"),
        ("-5", "5"),
        ("01234", "1234"),
        ("1/12/2028", "11/22/028"),
        ("a.b@example.com", "ab@example.com"),
        ("Zoë", "Zoe"),
        ("", "1"),
    ],
)
async def test_anything_else_is_an_error_that_says_what_the_field_holds(page, text, held):
    await page.open("<meta charset=utf-8>" + rewriting(held))

    with pytest.raises(ActionError, match=f'holds "{held}"'):
        await page.fill("Field", text)


async def test_a_value_that_the_page_takes_back_a_moment_later_is_an_error(page):
    await page.open("<input aria-label=Quantity value=1 oninput='setTimeout(() => value = 3, 100)'>")

    with pytest.raises(ActionError, match='holds "3"'):
        await page.fill("Quantity", "5")


async def test_a_caret_moved_on_focus_and_a_completion_leave_nothing_extra(page):
    await page.open("""<input id=count aria-label=Count value=1 onkeydown="if (!window.moved) setSelectionRange(9, 9); moved = true">
        <input id=city aria-label=City oninput="if (event.data && value == 'York') { value = 'Yorkton'; setSelectionRange(4, 7) }">""")

    await page.fill("Count", "2")
    await page.fill("City", "York")

    assert await page.js("[count.value, city.value]") == ["2", "York"]


@pytest.mark.parametrize("attributes", ["", "name=quantity", "name=code maxlength=2"])
async def test_a_row_of_narrow_fields_is_not_taken_for_the_boxes_of_a_code(page, attributes):
    await page.open(f"<input style='width: 30px' {attributes}>" * 4)

    await page.fill("input:first-child", "12")

    assert await page.js("[...document.querySelectorAll('input')].map(box => box.value)") == ["12", "", "", ""]


@pytest.mark.parametrize(
    "option",
    [
        "<button role=option>Express</button>",
        "<a role=option href=/bought>Express</a>",
        "<div role=option><button style='width:100%' type=button onclick=form.submit()>Express</button></div>",
        "<button role=menuitem type=button onclick=form.submit()>Express</button>",
    ],
)
async def test_choosing_never_presses_a_real_button_or_link(page, site, option):
    await page.open(f"""<form action=/bought><div role=combobox tabindex=0 aria-label=Speed onclick="list.hidden=false">Pick</div>
        <div id=list hidden>{option}</div></form>""")

    with pytest.raises(ActionError, match="links or buttons"):
        await page.select("Speed", "Express")

    assert not site.received("/bought", "GET")


async def test_a_face_that_sends_the_form_is_not_pressed_to_open_a_list(page, site):
    await page.open(
        "<form action=/bought><select aria-label=Speed hidden></select><button role=combobox>Pay</button></form>"
    )

    with pytest.raises(ActionError, match="opened by a link or a button"):
        await page.select("Speed", "Express")

    assert not site.received("/bought", "GET")


async def test_a_face_that_does_not_follow_its_select_is_worked_by_its_list(page):
    await page.open("""<select aria-label=Speed hidden><option>Slow<option>Express</select>
        <div role=combobox id=face onclick="list.hidden = false">Slow</div>
        <ul id=list hidden onclick="face.textContent = event.target.textContent; hidden = true"><li>Slow<li>Express</ul>""")

    await page.select("Speed", "Express")

    assert await page.js("face.textContent") == "Express"


async def test_a_form_keeps_free_text_beside_suggestions_that_only_resemble_it(guarded_page, site):
    form = """<form method=post><label>Street <input name=street id=street role=combobox aria-controls=list oninput="list.hidden = false"></label>
        <button>Save</button><ul role=listbox id=list hidden onclick="street.value = event.target.textContent"><li role=option>1 Main St North</ul></form>"""
    await guarded_page.act(Navigate(url=site.add("/", form)))

    await fill_form(guarded_page, {"street": "1 Main St"}, {})

    assert site.received("/")[0].form == {"street": "1 Main St"}


async def test_a_masked_field_in_a_frame_inside_a_closed_root_is_filled(page, site):
    mask = r"value = value.replace(/\D/g, '').replace(/(.{4})(?=.)/g, '$1 '); parent.postMessage(value, '*')"
    site.add("/card", f'<label>Card number <input oninput="{mask}"></label>')
    await page.open(f"""<div id=host></div><script>onmessage = (event) => window.typed = event.data;
        host.attachShadow({{mode: "closed"}}).innerHTML = "<iframe width=500 src={site.other_origin}/card></iframe>"</script>""")

    await page.fill("Card number", "4242" * 4)

    assert await page.js("typed") == "4242 4242 4242 4242"


async def test_typing_into_a_checkbox_takes_the_words_that_a_form_takes(page):
    await page.open("<input id=box type=checkbox aria-label=Terms>")

    await page.fill("Terms", "Agree")

    assert await page.js("box.checked")
