from openfang.core.actions import Navigate, Target
from openfang.web.engine.frames import Frame


async def test_a_selector_finds_a_sibling_frame_whose_full_outline_has_heading_levels(guarded_page, site):
    frames = "".join(f'<iframe id="{name}" srcdoc="<h3>{name}</h3>"></iframe>' for name in "ab")
    await guarded_page.act(Navigate(url=site.add("/", frames)))
    tab = await guarded_page.tab()

    await tab.switch_frame(Target(css="#a"))
    await tab.switch_frame(Target(css="#b"))

    assert await tab.observe(full=True) == '- heading "b" [level=3]'


def test_a_frame_stays_with_its_new_process_when_the_old_one_is_heard_late():
    frame = Frame("inner", "parent's")
    frame.move_to("own")
    frame.world, frame.page_world = {"id": 2}, {"id": 1}

    frame.move_to("parent's")
    frame.leave("parent's")

    assert (frame.cdp, frame.world, frame.page_world) == ("own", {"id": 2}, {"id": 1})
