"""A ref follows its control through a redraw where that is certain, and never names another."""

import json

import pytest

from openfang.core.errors import ActionError

APP = """<main><h1>Desk</h1><div id=app></div></main><script>
    const log = (what) => (window.done = [...(window.done ?? []), what]);
    const change = (how) => { how(); draw(); };
    %s
    draw();</script>"""
PEOPLE = """let names = %s;
    const draw = () => app.innerHTML = names.map((name, at) => `<div class=row><span>${name}</span>
      <button onclick="log(names[${at}]); change(() => names.splice(${at}, 1))">Delete</button></div>`).join('');"""
# As a framework does that keys its rows by position: the elements stay, and their words move.
PEOPLE_IN_KEPT_ELEMENTS = """let names = %s;
    app.innerHTML = names.map((_, at) => `<div class=row><span></span>
      <button onclick="log(names[${at}]); change(() => names.splice(${at}, 1))">Delete</button></div>`).join('');
    const draw = () => [...app.children].forEach((row, at) => names[at] ? row.firstChild.textContent = names[at] : row.remove());"""


def refs_of(outline, words):
    return [line.split("[ref=")[1].split("]")[0] for line in outline.splitlines() if words in line and "[ref=" in line]


async def is_stale(page, ref):
    with pytest.raises(ActionError) as raised:
        await page.click(ref)
    return raised.value.kind == "stale"


@pytest.mark.parametrize("script", [PEOPLE, PEOPLE_IN_KEPT_ELEMENTS], ids=["replaced", "kept"])
async def test_a_ref_stays_with_its_row_when_the_rows_move(page, script):
    opened = await page.open(APP % (script % json.dumps(["Ana", "Bo", "Cy", "Di"])))
    ana, bo, _, di = refs_of(opened.changes, "Delete")

    assert (await page.click(ana)).changes == "- gone: text: Ana and more of its row"
    await page.click(di)
    assert await is_stale(page, ana)
    await page.click(bo)

    assert await page.js("done") == ["Ana", "Di", "Bo"]


@pytest.mark.parametrize(
    "now", [["Milk", "Tea"], ["Milk chocolate", "Tea"], ["Tea", "Eggs"]], ids=["one of two alike", "longer", "other"]
)
async def test_a_row_that_only_looks_like_it_does_not_inherit(page, now):
    before = ["Milk", "Milk", "Tea"] if now[0] == "Milk" else ["Milk", "Tea"]
    first = refs_of((await page.open(APP % (PEOPLE % json.dumps(before)))).changes, "Delete")[0]
    await page.js(f"change(() => names = {json.dumps(now)})")
    assert await is_stale(page, first)


@pytest.mark.parametrize(
    "pane",
    [
        "<h2>${who}</h2>",
        "<p>${who}</p>",
        "<p>Invoice ${who.length + 50}</p>",
        "<input aria-label=Name value=${who}>",
        "<div class=line>Name <i>${who}</i></div><div class=line>Danger <i>It cannot be undone</i></div>",
        "<div class=line><p>Name</p><p>${who}</p><button>Edit</button></div>"
        "<div class=line><p>Mail</p><p>${who}@a.example</p><button>Edit</button></div>",
    ],
)
async def test_a_button_does_not_follow_into_the_next_record(page, pane):
    script = f"""let who = 'Ana'; const draw = () => app.innerHTML = `{pane}
        <button onclick="change(() => who = 'Bo')">Next</button><button onclick="log(who)">Delete</button>`;"""
    delete = page.ref((await page.open(APP % script)).changes, "Delete")
    await page.click("Next")

    with pytest.raises(ActionError, match=f'{delete} is stale: the button "Delete" is no longer on the page'):
        await page.click(delete)


async def test_a_dialogs_button_does_not_follow_into_the_next_dialog(page):
    script = """let who = 'Ana'; const draw = () => app.innerHTML = `<div role=dialog style="position:fixed">
        <p>Remove ${who}?</p><button onclick="change(() => who = 'Bo')">Yes</button></div>`;"""
    yes = page.ref((await page.open(APP % script)).changes, "Yes")
    await page.click(yes)
    assert await is_stale(page, yes)


async def test_the_difference_after_a_redraw_is_what_changed_beside_its_label(page):
    script = """const on = {Ana: 0, Bo: 0, Cy: 0}; const count = () => Object.values(on).filter(Boolean).length;
        const draw = () => app.innerHTML = `<p>${count()} chosen</p><button>Archive</button>` + Object.keys(on).map(
          (name) => `<div class=row><input type=checkbox ${on[name] ? 'checked' : ''} onclick="change(() => on.${name} ^= 1)">
          <div>${name}</div><div>Hello</div></div>`).join('');"""
    outline = (await page.open(APP % script)).changes
    _, bo, cy = refs_of(outline, "checkbox")

    await page.click(bo)
    changes = (await page.click(cy)).changes

    assert changes.splitlines() == [
        "- text: 2 chosen",
        f'- checkbox "Cy" [ref={cy}] [checked]',
        "- gone: text: 1 chosen",
    ]
    assert page.ref(await page.tab.observe(), "Archive") == page.ref(outline, "Archive")


async def test_a_redraw_that_nobody_saw_is_followed_too(page):
    opened = await page.open(APP % (PEOPLE % '["Ana", "Bo"]'))
    bo = refs_of(opened.changes, "Delete")[1]
    await page.tab._windows.current.page.evaluate("change(() => names.reverse())")
    await page.click(bo)
    assert await page.js("done") == ["Bo"]


async def test_a_new_view_comes_without_the_menus_whose_refs_still_work(page):
    script = """<div id=app></div><script>onhashchange = () => app.innerHTML = `<nav>${['Inbox', 'Sent', 'Trash'].map(
        (name) => `<a href="#${name}">${name}</a>`).join(' ')}</nav><main><h1>In ${location.hash}</h1>
        ${[...'abcdefgh'].map((letter) => `<p>${location.hash} ${letter}`).join('')}<button>Empty</button></main>`;
        onhashchange()</script>"""
    outline = (await page.open(script)).changes

    sent = await page.click(page.ref(outline, "Sent"))
    assert sent.new_view and 'heading "In #Sent"' in sent.changes and "Trash" not in sent.changes
    assert await is_stale(page, page.ref(outline, "Empty"))
    assert (await page.click(page.ref(outline, "Trash"))).url.endswith("#Trash")


async def test_a_field_keeps_its_ref_when_the_words_beside_it_change(page):
    row = "<div class=row><p id={0}>Any</p><input aria-label={0} oninput=\"for (p of document.querySelectorAll('p')) p.append('!x')\"></div>"
    outline = (await page.open(row.format("City") + row.format("Depot"))).changes
    for name in ("City", "Depot", "City"):
        await page.fill(page.ref(outline, name), name)
    assert await page.js("[...document.querySelectorAll('input')].map((field) => field.value)") == ["City", "Depot"]


async def test_kept_rows_that_show_the_next_page_lose_their_refs(page):
    opened = await page.open(APP % (PEOPLE_IN_KEPT_ELEMENTS % '["Ana", "Bo"]'))
    await page.js("change(() => names = ['Cy', 'Di'])")
    assert await is_stale(page, refs_of(opened.changes, "Delete")[0])


async def test_unfolding_another_row_leaves_the_list_its_refs_and_tells_the_details_whole(page):
    script = """let shown = 'Bo'; const draw = () => app.innerHTML = ['Ana', 'Bo', 'Cy', 'Di'].map((name) =>
        `<div class=row><p>${name}</p><button onclick="change(() => shown = '${name}')">Show</button></div>` + (name != shown ? '' :
        `<p>Town</p><p>Ely</p><p>Mail of ${name}</p><p>Phone of ${name}</p><p>Desk of ${name}</p><button>Delete</button>`)).join('');"""
    outline = (await page.open(APP % script)).changes
    _, bo, cy, _ = refs_of(outline, "Show")

    assert "Ely" in (await page.click(cy)).changes
    assert await is_stale(page, page.ref(outline, "Delete"))
    assert "Mail of Bo" in (await page.click(bo)).changes


async def test_a_drop_downs_face_is_not_taken_for_the_option_that_it_now_shows(page):
    script = """let size = 'Large', isOpen = false; const draw = () => app.innerHTML = ['Size', 'Other'].map((name, at) =>
        `<div class=row><p>${name}</p><div class=face onclick="change(() => isOpen = true)">${at ? 'None' : size}</div>` + (isOpen && !at ?
        `<div class=option onclick="change(() => [size, isOpen] = ['Small', false])">Small</div>` : '') + '</div>').join('');"""
    await page.open(APP % script)
    option = page.ref((await page.click("Large")).changes, "Small")
    assert '- clickable "Small"' in (await page.click(option)).changes
    assert await is_stale(page, option)


async def test_a_tag_that_other_rows_have_too_is_told_in_the_row_that_got_it(page):
    script = """const tags = {Ana: ['Work', 'Soon'], Bo: ['Work'], Cy: ['Work', 'Soon']};
        const draw = () => app.innerHTML = Object.keys(tags).map((name) => `<div class=row><p>Mail from ${name}</p>
          ${tags[name].map((tag) => `<p>${tag}</p>`).join('')}<button>Open</button></div>`).join('');"""
    await page.open(APP % script + "<button onclick=\"change(() => tags.Bo.push('Soon'))\">Tag</button>")
    assert (await page.click("Tag")).changes.startswith("- text: Mail from Bo | Soon")


async def test_after_a_filter_the_rows_that_are_left_are_told(page):
    await page.open(APP % (PEOPLE % json.dumps([f"Person {letter}" for letter in "abcdefghijkl"])))
    await page.js(
        "document.body.insertAdjacentHTML('beforeend', '<button onclick=\"change(() => names.splice(1))\">Filter</button>')"
    )
    assert "Person a" in (await page.click("Filter")).changes
