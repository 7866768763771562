"""Pages that are drawn, not marked up."""

import pytest

from openfang.core import actions
from openfang.core.actions import Target
from openfang.core.errors import ActionError


async def test_a_click_and_both_ends_of_a_drag_land_on_their_points(page):
    await page.open("""<body style=margin:0><canvas width=300 height=200></canvas><p>@home 12,50</p><script>var got = [];
        onmousedown = onmouseup = (event) => got.push([event.clientX, event.clientY])</script>""")

    await page.click("@20,30")
    await page.do(actions.Drag(target=Target(query="@40, 50"), onto=Target(query="@250,60")))

    assert await page.js("got") == [[20, 30], [20, 30], [40, 50], [250, 60]]
    assert (await page.click("12,50")).element.attributes["tag"] == "p"


async def test_a_shape_is_outlined_with_its_kind_and_colour(page):
    outcome = await page.open("""<svg width=200 height=50><circle cx=20 cy=20 r=10 fill=red onclick=""/>
        <rect x=60 width=20 height=20 style=fill:#00f onclick=""/></svg>""")

    assert "[shape=circle] [colour=#ff0000]" in outcome.changes
    assert "[shape=rect] [colour=#0000ff]" in outcome.changes


async def test_a_key_reaches_a_widgets_knob_but_never_a_button_inside_it(page):
    await page.open("""<div id=track style=height:20px><span tabindex=0 onkeydown="level.textContent++"></span></div>
        <p id=level>4</p><div id=card>Plan <button></button></div>""")

    outcome = await page.do(actions.Press(target=Target(query="#track"), key="ArrowRight"))

    assert "text: 5" in outcome.changes
    with pytest.raises(ActionError, match="cannot take the focus"):
        await page.do(actions.Press(target=Target(query="#card"), key="Enter"))


async def test_a_shape_that_is_raised_under_the_pointer_gets_the_press(page):
    await page.open("""<svg><rect id=slice width=80 height=80 onmouseover="parentNode.append(this)"
        onmouseup="document.title = 'pressed'"/></svg>""")

    assert (await page.click("#slice")).title == "pressed"


async def test_a_drag_onto_several_points_is_one_stroke(page):
    await page.open("""<body style=margin:0><canvas width=300 height=200></canvas><script>var got = [];
        onpointerdown = onpointerup = (event) => got.push(event.type);
        onpointermove = (event) => event.buttons && got.push(`${event.clientX},${event.clientY}`)</script>""")

    await page.do(actions.Drag(target=Target(query="@10,10"), onto=Target(query="@90,10 @90.5,80 @10, 80")))

    marks = ["pointerdown", "90,10", "90.5,80", "10,80", "pointerup"]
    assert [mark for mark in dict.fromkeys(await page.js("got")) if mark in marks] == marks
    assert await page.js("got.filter((mark) => mark === 'pointerdown').length") == 1


async def test_a_colour_sample_is_told_and_a_coloured_band_is_not(page):
    outcome = await page.open("""<p>Sold in <i style="display:inline-block;width:12px;height:12px;background:teal"></i>
        only</p><div style="height:12px;background:red"></div>""")

    assert outcome.changes == "- text: Sold in [colour=#008080] only"
