import threading

from tests.support.model import call

PRICE = {"type": "object", "properties": {"price": {"type": "number"}}, "required": ["price"]}


async def test_an_answer_that_misses_the_schema_is_asked_for_again(hand, model):
    hand.use(model)
    model.script = ['{"price": "nine"}', 'Here:\n```json\n{"price": 9}\n```', "It is nine."]
    assert (await hand.run("Give 9 as the price", output_schema=PRICE)).data == {"price": 9}
    assert "$.price" in model.asked[1]["messages"][-1]["content"]
    assert "not JSON" in (await hand.run("Price?", output_schema=PRICE)).error


async def test_the_goal_score_comes_from_the_site_and_not_from_the_model(hand, model, site):
    hand.use(model)
    page = site.add("/", "<form method=post action=/send><button>Send feedback</button></form>")
    site.add("/send", "<h1>Thank you, your feedback was received</h1>")
    model.script = [call("browser_read_page"), "I sent it."]
    claimed = await hand.run("Send feedback", url=page)
    assert claimed.status == "error" and claimed.trace[-1].goal_done <= 0.6

    model.script = [call("browser_click", selector="Send feedback"), call("browser_read_page")]
    looping = await hand.run("Send feedback", url=page)
    assert (looping.status, looping.ok, looping.submitted) == ("goal_achieved", True, True)
    assert looping.trace[0].goal_done >= 0.9 and looping.trace[-1].stuck == 1


async def test_with_typing_off_nothing_is_typed_and_the_result_says_so(hand, model, site):
    hand.use(model)
    model.script = [call("browser_type", selector="Search", text="mug"), "Could not type."]
    result = await hand.run("Search", url=site.add("/", "<input aria-label=Search>"), allow_typing=False)
    assert (result.degraded, [warning.code for warning in result.warnings]) == (True, ["typing_refused"])


async def test_a_run_ends_at_its_time_limit(hand, model):
    hand.use(model)
    release = threading.Event()
    model.script = [lambda _: release.wait(30) and "Late."]
    assert (await hand.run("Think", max_seconds=0.2)).status == "timeout"
    release.set()
