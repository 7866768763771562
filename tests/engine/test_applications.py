"""What back offices, wikis and editors are made of."""

import time

import pytest

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.errors import ActionError
from tests.support.site import Response

LONG_TEXT = "Call 555-0199.\n" + "Keep the corridor clear.\n" * 100 + "The end."
EDITOR = (
    "<div contenteditable aria-label=Text style='white-space:pre'><div>if ready:</div><div>  go(<b>5</b>)</div></div>"
)


def without_refs(outline):
    return [line.split(" [ref=")[0] for line in outline.splitlines()]


async def test_a_long_table_keeps_its_rows_whole_and_the_filters_after_it(page):
    rows = "".join(
        f"<tr><td><input type=checkbox><td><a href=/u{n}>User {n}</a><td>someone.{n}@example.com<td>{'Mill Lane ' * 5}"
        for n in range(100)
    )
    choices = "".join(f"<li><a href=?active={word}>{word}</a>" for word in ("All", "Yes", "No", "Unknown"))
    outline = (await page.open(f"<main><table>{rows}</table><nav><h2>By active</h2><ul>{choices}</ul></nav>")).changes

    assert 'link "User 3"' in outline
    assert 'link "Unknown"' in outline
    assert outline.count("- checkbox") <= outline.count("@example.com") + 1
    assert 'link "Unknown"' in await page.tab.find("By active")
    assert (await page.tab.resolve(Target(query="User 3"))).fingerprint.role == "link"


async def test_a_control_is_outlined_once(page):
    outcome = await page.open("""<fieldset><legend>Order</legend>
        <select name=state style="position:absolute;clip:rect(0,0,0,0)"><option>Open<option>A | B</select>
        <span><span role=combobox><span role=textbox>Open</span></span></span>
        <input type=checkbox aria-label=Gift style=opacity:0><span style="cursor:pointer;padding:9px"></span>
        <button>Save as…</button></fieldset><div aria-haspopup=true>Export</div>
        <ul><li><article><h3>Mug</h3><form><input name=count><button>Add</button><button>Keep</button></form></article>""")

    assert without_refs(outcome.changes) == [
        '- group "Order":', "  - combobox", '  - checkbox "Gift"', '  - button "Save as…"', '- clickable "Export"',
        "- article:", '  - heading "Mug"', "  - form:", "    - textbox", '    - button "Add"', '    - button "Keep"',
    ]  # fmt: skip
    assert "[options: Open; A | B] [hint=state]" in outcome.changes


async def test_a_change_comes_without_idle_wrappers(page):
    await page.open("<main><form><input aria-label=Name><input><input></form></main>")

    assert without_refs((await page.fill("Name", "Ada")).changes) == ['- textbox "Name"']


async def test_a_long_text_shows_its_ends_and_can_be_read_whole(page):
    outline = (await page.open(f"<textarea aria-label=Text>{LONG_TEXT}</textarea>{EDITOR}")).changes

    assert "Call 555-0199." in outline
    assert f"({len(LONG_TEXT) - 210} more characters)" in outline
    assert "The end." in outline
    assert '"if ready:\\n  go(5)"' in outline
    assert LONG_TEXT.replace("\n", "\\n") in await page.tab.observe(ref=page.ref(outline, "555"))


async def test_one_part_of_a_text_is_replaced(page):
    await page.open(f"<textarea>{LONG_TEXT}</textarea>{EDITOR}<input type=password value=hunter22>")

    await page.fill("textarea", "0142", old="0199")
    await page.fill("textarea", "The end.\nMore.", old="The end.")
    edited = await page.fill("Text", "go(30)", old="go(5)")

    assert await page.js("document.querySelector('textarea').value") == LONG_TEXT.replace("0199", "0142") + "\nMore."
    assert '"if ready:\\n  go(30)"' in edited.changes
    for field, old, problem in [("textarea", "Keep", "100 times"), ("Text", "x", "0 times"), ("input", "h", "secret")]:
        with pytest.raises(ActionError, match=problem):
            await page.fill(field, "new", old=old)


async def test_an_option_is_chosen_from_a_list_inside_its_combobox(page):
    await page.open("""<div role=combobox aria-label=Labels tabindex=0
        onclick="list.hidden = false" onkeydown="list.hidden = event.key === 'Escape'">Labels
        <div id=list hidden><a href=# onclick="document.title = 'bug'">bug</a> <a href=/idea>idea</a></div></div>""")

    assert (await page.fill("Labels", "bug")).title == "bug"
    await page.js("list.hidden = true")
    with pytest.raises(ActionError, match="Click it, and then the option"):  # so that the gate judges that click
        await page.fill("Labels", "idea")
    assert await page.js("list.hidden")


async def test_a_file_goes_to_the_transparent_field_over_a_button(page, tmp_path):
    (file := tmp_path / "plan.png").touch()
    await page.open("""<button>Upload</button><div style="position:absolute;inset:0;opacity:0">
        <input type=file style="width:100%;height:100%" onchange="document.title = files[0].name"></div>""")

    assert (await page.do(actions.Upload(target=Target(query="Upload"), paths=[str(file)]))).title == "plan.png"


async def test_one_of_two_empty_places_for_a_file_is_found_again(page):
    await page.open(
        "".join(f"<li>Picture <input type=file name=p{n} hidden><button id=b{n}>Upload</button>" for n in "01")
    )
    second = await page.tab.resolve(Target(query="#b1"))

    assert (await page.tab.resolve(Target(fingerprint=second.fingerprint))).ref == second.ref


async def test_the_one_cell_with_no_output_is_found_again(page):
    await page.open("<div><textarea></textarea><p>Done</div><div><textarea class=new></textarea></div>")
    cell = await page.tab.resolve(Target(query=".new"))

    assert (await page.tab.resolve(Target(fingerprint=cell.fingerprint))).ref == cell.ref


async def test_a_line_of_coloured_code_is_one_element(page):
    await page.open("<div onclick=''><div><span>wait = </span><span>5</span></div><div>go()</div></div>")

    assert (await page.click("wait = 5")).element.name == "wait = 5"


async def test_an_editor_s_unseen_field_is_found_again_while_it_has_the_focus(page):
    await page.open("<textarea aria-label=Code style=opacity:0></textarea><p onclick=previousSibling.focus()>line</p>")
    await page.click("line")
    fingerprint = (await page.tab.focused()).fingerprint

    await page.do(actions.Type(target=Target(fingerprint=fingerprint), text="30"))

    assert await page.js("document.querySelector('textarea').value") == "30"


async def test_a_target_gets_longer_while_the_page_is_fetching(page, site):
    site.add("/slow", lambda _: time.sleep(0.8) or "")
    await page.open("""<p>Starting</p><script>
        const start = () => fetch("/slow", { keepalive: true }).then(() => (document.body.innerHTML = "<button>Go"));
        </script>""")
    page.tab.patience_seconds = 0.5
    await page.js("void start()")

    assert (await page.click("Go")).element.name == "Go"


async def test_a_script_that_the_page_adds_is_waited_for(page, site):
    script = Response("document.body.append('Editor ready')", content_type="text/javascript")
    site.add("/editor.js", lambda _: time.sleep(0.3) or script)
    await page.open("""<button>Edit</button><script>
        onclick = () => document.head.append(Object.assign(document.createElement("script"), { src: "/editor.js" }));
        </script>""")

    assert "Editor ready" in (await page.click("Edit")).changes


async def test_rows_that_only_changed_places_are_told_in_their_new_order(page):
    await page.open("""<button onclick=c.after(a)>Sort</button><p id=a>Pears<p>Apples<p id=c>Figs<p>Quinces""")

    told = (await page.click("Sort")).changes

    assert told == "- text: Apples\n- text: Figs\n- text: Pears\n(The order changed to the above.)"


async def test_a_suggestion_is_one_match_though_other_text_begins_like_it(page):
    await page.open("""<p>Trips from Porto</p>
        <ul><li style=cursor:pointer onclick="document.title='chosen'"><div>Porto (OPO)</div></ul>""")

    assert (await page.click("Porto (OPO)")).title == "chosen"
