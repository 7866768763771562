"""What applications draw without the markup for it."""

import pytest

from openfang.core.actions import Check, Fingerprint, Target
from openfang.core.errors import ActionError

ICON = "<i style=\"font-family: 'Material Icons'\">%s</i>"
SWITCH = """<style>.toggle {position: relative; width: 40px; height: 20px; cursor: pointer}
    .toggle::after {content: ''; position: absolute; left: 2px; width: 16px; height: 16px} .x7::after {left: 22px}</style>"""
MAILS = "".join(
    f"<div class=mail><p>Sender {n}</p><p>Message {n} about the roadmap for the next quarter</p><button>Star</button></div>"
    for n in range(200)
)


def line_with(outline, words):
    return next(line for line in outline.splitlines() if words in line)


async def test_a_link_with_no_address_is_clicked_and_not_the_box_beside_it(page):
    outcome = await page.open("""<table><tr style="cursor:pointer"><td><input type=checkbox>
        <td><a onmouseup="0" id=n>INV-50</a><td>Alpha</table><script>
        document.addEventListener('click', (event) => document.title = event.target.id)</script>""")

    assert "[ref=" in line_with(outcome.changes, "INV-50")
    assert (await page.click("INV-50")).title == "n"
    await page.click("Alpha")
    assert not await page.js("document.querySelector('input').checked")


@pytest.mark.parametrize(
    "chosen", ["class='tab active'", "class='tab--selected'", "class=Tab_activeTab__x1", "data-state=active"]
)
async def test_a_choice_that_is_kept_in_a_class_is_told(page, chosen):
    html = f"<button {chosen}>One</button><button class='inactive active:underline on-dark'>Two</button>"
    outline = (await page.open(html)).changes
    assert line_with(outline, "One").endswith("[selected]") and line_with(outline, "Two").count("[") == 1


async def test_a_choice_that_shows_only_in_its_looks_is_told(page):
    await page.open("""<style>.a {font-weight: bold}</style><div id=tabs><button class=a>One</button><button class=b>Two</button>
        <button class=b>Three</button></div><script>tabs.onclick = ({target}) => [...tabs.children].forEach(
        (tab) => tab.className = tab === target ? 'a' : 'b')</script>""")
    assert line_with((await page.click("Two")).changes, "Two").endswith("[highlighted]")


async def test_a_drawn_switch_has_a_name_and_a_state_and_can_be_set(page):
    rows = "".join(
        f"<div class=row><p>{name}</p><p>About it</p><div class='toggle {on}' onclick=\"classList.toggle('x7')\"></div></div>"
        for name, on in [("Mentions", "x7"), ("Replies", "")]
    )
    outline = (await page.open(SWITCH + rows)).changes
    assert line_with(outline, 'switch "Mentions"').endswith("[checked]")
    assert "[checked]" not in line_with(outline, 'switch "Replies"')

    for name in ("Mentions", "Replies"):
        await page.do(Check(target=Target(ref=page.ref(outline, name)), checked=True))
    assert await page.js("document.querySelectorAll('.x7').length") == 2


@pytest.mark.parametrize(
    ("hidden", "shown"),
    [("opacity:0", "opacity:1"), ("display:none", "display:block"), ("visibility:hidden", "visibility:visible")],
)
async def test_a_control_that_shows_on_hover_is_marked_and_can_be_clicked(page, hidden, shown):
    rows = "".join(
        f"<div class=row><p>{name}</p><p class=day>Monday</p><div class=acts><button onclick=\"document.title='{name}'\">Drop</button></div></div>"
        for name in ("Ana", "Bo")
    )
    style = f"<style>.acts, .never {{{hidden}}} .row:hover .acts {{{shown}}} .row:hover .day {{display:none}}</style>"
    outline = (await page.open(f"{style}{rows}<div class=never><button>Obey</button></div>")).changes
    drops = [line for line in outline.splitlines() if "Drop" in line]

    assert len(drops) == 2 and any(line.endswith("[on hover]") for line in drops) and "Obey" not in outline
    clicked = await page.click(page.ref(drops[1], "Drop"))
    assert (clicked.title, clicked.changes) == ("Bo", "Nothing changed on the page.")


async def test_a_card_that_can_be_dragged_is_one_line(page):
    card = "<div class=card style='cursor:grab'><p>%s</p><p>bug</p><p>Ana</p></div>"
    outline = (await page.open(card % "First" + card % "Second")).changes
    assert [line.partition(" [")[0] for line in outline.splitlines()] == [
        '- draggable "First | bug | Ana"',
        '- draggable "Second | bug | Ana"',
    ]


async def test_an_icons_word_is_no_part_of_a_name(page):
    outline = (
        await page.open(f"<button>{ICON % 'arrow_upward'} Upload</button><button>{ICON % 'delete'}</button>")
    ).changes
    assert 'button "Upload"' in outline and 'button "delete"' in outline

    saved_earlier = Fingerprint(role="button", name="arrow_upward Upload", attributes={"tag": "button"})
    assert (await page.tab.resolve(Target(fingerprint=saved_earlier))).ref == page.ref(outline, "Upload")


async def test_a_coloured_diff_says_what_was_added(page):
    outline = (await page.open("""<pre><div>same</div><div style="background:#ffebe9">old</div>
        <div style="background:#e6ffec">new <span style="background:#abf2bc">word</span></div></pre>
        <p style="background:#e6ffec">Saved</p>""")).changes  # fmt: skip
    assert outline.splitlines() == [
        "- text: same",
        "- text: [removed] old",
        "- text: [added] new word",
        "- text: Saved",
    ]


async def test_a_long_list_leaves_room_for_the_menu_and_for_what_was_asked_about(page):
    menu = "".join(f"<div style='cursor:pointer'>Folder {n}</div>" for n in range(60))
    page.tab.favour("Star the mail from Sender 170")
    try:
        outline = (
            await page.open(f"<header><button>Settings</button></header><nav>{menu}</nav><main>{MAILS}</main>")
        ).changes
    finally:
        page.tab.favour("")

    assert 'button "Settings"' in outline and 'clickable "Folder 3"' in outline
    assert "- text: Sender 170 | Message 170 about" in outline and "Sender 160" not in outline
    assert line_with(outline, "lines of menus").count("Folder") > 2


async def test_words_mean_the_option_that_has_just_appeared(page):
    await page.open("""<button>Bug</button><button onclick="list.hidden = false">Kind</button>
        <div id=list hidden style="position:absolute"><button onclick="document.title = 'chosen'">Bug</button></div>""")
    await page.click("Kind")
    assert (await page.click("Bug")).title == "chosen"


async def test_a_tab_that_opens_a_moment_after_the_click_is_followed(page):
    page.site.add("/report", "<h1>Report</h1>")
    await page.open(
        """<button onclick="this.append(' is on its way'); setTimeout(() => window.open('/report'), 1200)">Export</button>"""
    )
    assert 'heading "Report"' in (await page.click("Export")).changes


async def test_under_a_dialog_words_mean_its_button_only_if_that_begins_with_them(page):
    await page.open("""<button>Revoke</button><button>Save</button><dialog id=d><button onclick="document.title = 'revoked'">Revoke key</button>
        <button>Do not save</button></dialog><script>d.showModal()</script>""")
    with pytest.raises(ActionError, match="covered"):
        await page.click("Save")
    assert (await page.click("Revoke")).title == "revoked"


async def test_a_field_with_a_placeholder_goes_by_the_words_before_it_too(page):
    await page.open("<div>Passkey name</div><input placeholder='e.g. Laptop'>")
    await page.fill("Passkey name", "Desk")
    assert await page.js("document.querySelector('input').value") == "Desk"
