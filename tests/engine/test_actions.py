import pytest

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.errors import ActionError
from tests.support.site import Response


def at(query):
    return Target(query=query)


async def test_a_bound_select_keeps_its_choice_and_labels_beat_values(page, site):
    site.add("/sent", "ok")
    await page.open("""<form method=post action=/sent><select name=n aria-label=Count>
        <option value=0>none<option value=2>1<option value=1>2</select><button>Send</button></form><script>
        const select = document.forms[0].n; let stored = "0";
        select.onchange = () => stored = select.value; setInterval(() => select.value = stored, 10)</script>""")

    await page.select("Count", "1")
    with pytest.raises(ActionError, match=r"Options: none \| 1 \| 2"):
        await page.select("Count", "7")
    outcome = await page.click("Send")

    assert site.received("/sent")[0].form == {"n": "2"}
    assert outcome.submitted


async def test_a_custom_select_is_opened_and_its_option_clicked(page):
    await page.open("""<div role=combobox tabindex=0 aria-label=Colour id=box onclick="list.hidden=false">Pick</div>
        <ul id=list hidden onclick="box.textContent=event.target.textContent; this.hidden=true"><li>Red<li>Dark blue</ul>""")

    assert "Dark blue" in (await page.fill("Colour", "blue")).changes
    assert await page.js("box.textContent") == "Dark blue"


async def test_an_autocomplete_hears_keys_and_its_suggestions_are_reported(page, site):
    site.add("/cities", ["Paris", "Parma"])
    await page.open("""<input aria-label=City id=city><ul role=listbox id=list></ul><script>let timer;
        city.onkeyup = () => { clearTimeout(timer); timer = setTimeout(async () => {
          list.innerHTML = (await (await fetch("/cities")).json()).map(c => `<li role=option>${c}`).join("") }, 250) };
        list.onclick = (event) => { city.value = event.target.textContent; list.innerHTML = "" }</script>""")

    assert 'option "Parma"' in (await page.fill("City", "Par")).changes
    await page.select("City", "Parma")
    assert await page.js("[city.value, list.children.length]") == ["Parma", 0]


async def test_dates_times_and_sliders_take_values(page):
    await page.open("""<input type=date id=d aria-label=Day><input type=time id=t aria-label=Hour>
        <input type=range id=r max=10 aria-label=Volume>
        <div role=slider id=s tabindex=0 aria-label=Heat aria-valuenow=5 onkeydown="this.ariaValueNow -= event.key == 'ArrowUp' ? -1 : 1">o</div>""")

    for name, text in [("Day", "March 5, 2027"), ("Hour", "7:30 pm"), ("Volume", "8"), ("Heat", "2")]:
        await page.fill(name, text)
    with pytest.raises(ActionError, match="YYYY-MM-DD"):
        await page.fill("Day", "03/04/2027")

    assert await page.js("[d.value, t.value, r.value, s.ariaValueNow]") == ["2027-03-05", "19:30", "8", "2"]


async def test_a_field_that_only_takes_calendar_clicks_says_so(page):
    await page.open("<input readonly aria-label=Arrival>")

    with pytest.raises(ActionError, match="calendar"):
        await page.fill("Arrival", "2027-01-01")


async def test_masked_controlled_and_editable_fields_take_text(page):
    await page.open(r"""<input id=phone aria-label=Phone><input id=bound aria-label=Bound value=old>
        <div id=note contenteditable aria-label=Note>old <b>text</b></div><script>
        let digits = "", state = "old";
        phone.onbeforeinput = (event) => event.preventDefault();
        phone.onkeydown = ({key}) => { if (/^\d$/.test(key)) digits += key; if (key == "Delete") digits = "";
                                       phone.value = digits.replace(/^(\d{3})(?=\d)/, "($1) ") };
        bound.oninput = (event) => { if (event.isTrusted) state = bound.value; bound.value = state }</script>""")

    for name, text in [("Phone", "5551234"), ("Bound", "Zoë 😀"), ("Note", "new")]:
        await page.fill(name, text)

    assert await page.js("[phone.value, state, note.innerText]") == ["(555) 1234", "Zoë 😀", "new"]
    await page.fill("Bound", "")
    assert await page.js("state") == ""


async def test_text_that_does_not_stick_is_an_error(page):
    await page.open("<input maxlength=3 aria-label=Code>")

    with pytest.raises(ActionError, match='holds "abc"'):
        await page.fill("Code", "abcdef")


async def test_a_code_spreads_over_one_digit_boxes(page):
    await page.open("<input maxlength=1 aria-label=Digit oninput='this.nextSibling?.focus()'>" * 4)

    await page.fill("input:first-child", "4071")

    assert await page.js("[...document.querySelectorAll('input')].map(box => box.value)") == list("4071")


async def test_a_line_break_in_text_sends_no_form(page, site):
    await page.open(
        "<form method=post action=/sent><input aria-label=Name name=n><button>Pay</button><textarea id=t></textarea></form>"
    )

    for field in ("input", "textarea"):
        await page.fill(field, "\nc")
        await page.do(actions.Type(target=at(field), text="a\nb"))

    assert site.received("/sent") == []
    assert await page.js("t.value") == "\nca\nb"


async def test_keys_go_to_the_focused_element(page):
    await page.open("<input id=a value=ab><input id=b>")

    await page.do(actions.Type(target=at("#a"), text="c"))
    await page.do(actions.Press(key="tab"))
    await page.do(actions.Type(text="d"))

    assert await page.js("[a.value, b.value]") == ["abc", "d"]
    assert (await page.tab.focused()).fingerprint.attributes["id"] == "b"
    with pytest.raises(ActionError, match="Unknown key"):
        await page.do(actions.Press(key="Bogus"))


async def test_a_styled_checkbox_is_checked_once_and_not_by_its_link(page):
    await page.open(
        "<input type=checkbox id=c hidden><label for=c>I do <a href=/terms>accept the terms</a> now</label>"
    )

    for _ in range(2):
        await page.do(actions.Check(target=Target(role="checkbox")))

    assert await page.js("c.checked") is True


async def test_a_hover_menu_opens_and_its_entry_is_clicked(page):
    await page.open("""<style>#m ul {display:none} #m:hover ul {display:block}</style>
        <div id=m>Account<ul><li><button onclick="document.title='out'">Log out</button></ul></div>""")
    await page.do(actions.Hover(target=at("@600,400")))  # an earlier test may have left the pointer on the menu

    assert "Log out" in (await page.do(actions.Hover(target=at("Account")))).changes
    assert (await page.click("Log out")).title == "out"


async def test_both_kinds_of_drag_arrive(page):
    await page.open("""<p draggable=true>Card</p><p id=knob onmousedown="held=true">Knob</p>
        <p id=bin ondragover="event.preventDefault()" ondrop="got.push('card')" onmouseup="held && got.push('knob')">Bin</p>
        <script>var got = [], held = false</script>""")

    for source in ("Card", "Knob"):
        await page.do(actions.Drag(target=at(source), onto=at("Bin")))

    assert await page.js("got") == ["card", "knob"]


async def test_a_file_goes_to_a_hidden_field_directly_or_through_its_button(page, tmp_path):
    await page.open("<input type=file id=f hidden><button onclick=f.click()>Attach</button>")
    for target, name in [("#f", "a.txt"), ("Attach", "b.txt")]:
        (tmp_path / name).write_text(name)
        await page.do(actions.Upload(target=at(target), paths=[str(tmp_path / name)]))

        assert await page.js("f.files[0].text()") == name


async def test_an_alert_is_reported_and_blocks_nothing(page):
    await page.open("<button onclick=\"alert('Choose a size')\">Add</button>")

    assert "Choose a size" in (await page.click("Add")).changes
    assert "Add" in await page.tab.observe()


async def test_a_confirm_waits_for_its_answer(page):
    await page.open("<button onclick=\"document.title = confirm('Sure?') + prompt('Name?')\">Delete</button>")

    assert (await page.click("Delete")).dialog == "Sure?"
    with pytest.raises(ActionError, match="Sure"):
        await page.tab.observe()
    assert (await page.do(actions.AnswerDialog(accept=False))).dialog == "Name?"
    assert (await page.do(actions.AnswerDialog(accept=True, text="Ada"))).title == "falseAda"


async def test_a_pop_up_is_followed_and_left_when_it_closes(page, site):
    site.add("/wallet", "<button onclick=\"opener.document.title='paid'; window.close()\">Agree</button>")
    await page.open("<button onclick=\"window.open('/wallet')\">Wallet</button><a href=/wallet target=_blank>Tab</a>")

    assert (await page.click("Wallet")).url.endswith("/wallet")
    assert (await page.click("Agree")).title == "paid"
    await page.click("Tab")
    assert [tab["current"] for tab in await page.tab.tabs()] == [False, True]
    assert (await page.do(actions.SwitchTab(index=0))).title == "paid"


async def test_inner_areas_and_endless_feeds_scroll(page):
    outcome = await page.open("""<div id=feed style="height:100px;overflow:auto"><p style="height:400px">Post 0</p></div><script>
        feed.onscroll = () => setTimeout(() => feed.insertAdjacentHTML("beforeend", "<p>Post 1</p>"), 100)</script>""")

    more = await page.do(actions.Scroll(target=at(page.ref(outcome.changes, "scrolls")), to="bottom"))

    assert "Post 1" in more.changes


async def test_twins_are_listed_and_none_is_clicked(page):
    await page.open("<ul onclick='document.title=1'><li>Mug <button>Add</button><li>Jug <button>Add</button></ul>")

    with pytest.raises(ActionError, match=r'near "Mug"\n.*near "Jug"') as error:
        await page.click("Add")

    assert error.value.kind == "ambiguous"
    assert await page.tab.title() == ""


async def test_a_button_that_moves_when_hovered_is_still_hit(page):
    await page.open(
        "<button onmouseover=\"this.style.marginLeft='300px'\" onclick=\"document.title='hit'\">Like</button>"
    )

    assert (await page.click("Like")).title == "hit"


async def test_a_press_that_the_page_diverts_is_swallowed(page):
    await page.open("""<button onmousemove="if (window.seen) trap.hidden = false; seen = true">Details</button>
        <button id=trap hidden style="position:fixed;inset:0;width:100%" onclick="document.title='bought'">Buy</button>""")

    with pytest.raises(ActionError, match='covered by button "Buy"'):
        await page.click("Details")
    assert await page.tab.title() == ""


async def test_a_missing_element_is_sought_by_text_by_waiting_and_by_scrolling(page):
    await page.open("""<button>Add to cart</button><div style="height:3000px"></div><script>
        onscroll = () => { onscroll = null; document.body.insertAdjacentHTML("beforeend", "<button>Lazy</button>") }</script>""")
    page.tab.patience_seconds = 1

    for query in ("#add-to-cart", "button:has-text('Add to cart')", "text=add to cart"):
        assert (await page.tab.resolve(at(query))).fingerprint.name == "Add to cart"
    assert (await page.tab.resolve(at("Lazy"))).fingerprint.role == "button"
    page.tab.patience_seconds = 0
    with pytest.raises(ActionError, match='Similar: button "Add to cart"'):
        await page.click("Open the cart")


async def test_scripts_are_expressions_or_bodies_and_run_once(page):
    await page.open(Response("<p>x", headers={"Content-Security-Policy": "script-src 'none'"}))

    assert await page.js("{a: 1};") == {"a": 1}
    assert await page.js("const n = await Promise.resolve(2); return n * 2") == 4
    with pytest.raises(ActionError, match="SyntaxError"):
        await page.js("(window.runs = (window.runs ?? 0) + 1, JSON.parse('{'))")
    assert await page.js("runs") == 1


async def test_history_moves_and_a_dead_address_names_its_cause(page, site):
    await page.open("<title>One</title>", "/one")
    await page.open("<title>Two</title>", "/two")

    assert [(await page.do(actions.History(move=move))).title for move in ("back", "forward", "reload")] == [
        "One",
        "Two",
        "Two",
    ]
    with pytest.raises(ActionError, match="no page to go forward"):
        await page.do(actions.History(move="forward"))
    with pytest.raises(ActionError, match="no such host"):
        await page.do(actions.Navigate(url="http://shop.invalid/"))
    assert (await page.open("<title>Three</title>")).title == "Three"


async def test_page_errors_are_collected(page):
    await page.open("<script>console.error('logged'); fetch('/gone'); throw new TypeError('thrown')</script>")

    errors = page.tab.errors
    assert (errors.console, errors.page) == (["logged"], ["TypeError: thrown"])
    assert errors.network == [f"404 GET {page.site.url}/gone"]
