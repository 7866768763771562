"""Whole tasks through litellm's route for each provider, to a stand-in that holds them to the provider's rules."""

import base64
import json
import re
import struct
from itertools import pairwise

import pytest

from openfang.host.models import client
from openfang.system.files import write_atomically
from tests.support.browsers import LIGHT_BROWSER
from tests.support.cli import Cli
from tests.support.providers import KEY, PROVIDERS, Providers, refusal, replies
from tests.support.providers.caching import tokens_in, tokens_read_from_cache

ANSWER = "Cable 3 costs $3.00."
LOOK = [("browser_screenshot", {"look": True, "full": True})]


@pytest.fixture
def providers(monkeypatch):
    monkeypatch.setattr(client, "FIRST_BACKOFF_SECONDS", 0.001)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    with Providers() as providers:
        yield providers


@pytest.fixture
def visit(site):
    def visit(number, rows=30):
        cables = "".join(f"<p><a href=/c{n}>Cable {n}</a> costs ${n}.00 on shelf {number}</p>" for n in range(1, rows))
        return [("browser_navigate", {"url": site.add(f"/{number}", f"<h1>Shelf {number}</h1>{cables}")})]

    return visit


@pytest.fixture
def read(home):
    """A step with as long a result as a visit, at a fraction of its CPU time."""

    def read(number):
        cables = "\n".join(f"Cable {n} costs ${n}.00 on shelf {number}, in a box of its own" for n in range(1, 30))
        write_atomically(home.workspace / f"{number}.txt", cables)
        return [("file_read", {"path": f"{number}.txt"})]

    return read


@pytest.fixture
def run(hand, providers):
    async def run(provider, *script):
        providers.script = list(script)
        hand.shell.environ.update(providers.env(provider))
        return await hand.run("What does Cable 3 cost?", max_steps=50)

    return run


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_a_task_of_forty_steps_keeps_the_rules(run, providers, hand, visit, read, provider):
    hand.configure("default_model.context_window", 24_000)
    script = [visit(number) if number % 7 == 0 else read(number) for number in range(35)]
    script[2:2] = [[("finish", {"outcome": "changed", "answer": "I ordered it."})]]  # which is sent back
    script[4:4] = [LOOK, [("browser_read_page", {"find": "Cable 3"}), ("schedule_list", {})]]
    script[30:30] = [LOOK]

    result = await run(provider, *script, ANSWER)

    assert (providers.broken, result.answer, result.warnings) == ([], ANSWER, [])
    assert len(providers.asked) == result.usage.model_calls == 40
    sizes = [len(json.dumps(body)) for body in providers.asked]
    assert 1 <= sum(later < earlier for earlier, later in pairwise(sizes)) <= 6, "it is compacted, and seldom"


def test_a_task_goes_on_in_another_process_and_keeps_the_rules(tmp_path, providers, visit):
    question = [("ask_user", {"question": "Which cable?"})]
    with Cli(tmp_path, browser=LIGHT_BROWSER) as cli:
        waiting = {}
        for provider in PROVIDERS:
            providers.script = [visit(1), LOOK, visit(2), question]
            waiting[provider] = cli.json(
                "run", "What does it cost?", "--throwaway", env=providers.env(provider), code=3
            )
        cli("stop")
        for provider, task in waiting.items():
            providers.script, providers.asked = [visit(3), ANSWER], []
            assert cli.json("tasks", "answer", task["id"], "Cable 3", env=providers.env(provider))["answer"] == ANSWER
            assert "what you did so far" not in json.dumps(providers.asked), f"{provider} lost its cached prefix"
    assert providers.broken == []


async def test_three_quarters_of_ten_pages_are_read_from_anthropics_cache(run, providers, visit):
    assert (await run("anthropic", *map(visit, range(10)), ANSWER)).ok
    assert tokens_read_from_cache(providers.asked) >= 0.75 * sum(map(tokens_in, providers.asked))


async def test_the_cache_is_found_behind_a_step_of_many_calls(run, providers, visit):
    many = [("browser_read_page", {"find": f"Cable {number}"}) for number in range(12)]
    assert (await run("anthropic", visit(1, rows=300), many, ANSWER)).ok
    _, before, after = providers.asked
    assert tokens_read_from_cache([before, after]) == tokens_read_from_cache([before, before])


async def test_a_turn_that_the_provider_refuses_is_told_as_a_report(run, providers, visit):
    bound = refusal(
        400, {"type": "error", "error": {"type": "invalid_request_error", "message": "Invalid `signature`"}}
    )
    providers.objection = lambda body: "toolu_1_0" in json.dumps(body) and len(body["messages"]) > 3 and bound
    assert (await run("anthropic", visit(1), visit(2), visit(3), ANSWER)).answer == ANSWER
    assert providers.broken == [] and "Shelf 1" in json.dumps(providers.asked[-1]["messages"][0])


async def test_a_tall_page_is_shown_from_where_it_is_scrolled_to_and_within_the_limit(run, providers, site):
    tall = site.add("/tall", "<h1>Cable 3 costs $3.00</h1><div style='height:12000px'></div><p>End</p>")
    to_the_end = [("browser_act", {"action": "scroll", "value": "bottom"})]
    assert (await run("anthropic", [("browser_navigate", {"url": tall})], LOOK, to_the_end, LOOK, ANSWER)).ok
    pictures = map(base64.b64decode, re.findall(r'"data": "([^"]+)"', json.dumps(providers.asked[-1])))
    top, end = (struct.unpack_from(">H", jpeg, jpeg.index(b"\xff\xc0\x00\x11") + 5)[0] for jpeg in pictures)
    assert top == 2000 and end < 2000


@pytest.mark.parametrize("status", [400, 404, 500])
async def test_a_model_that_turns_out_not_to_see_is_told_so(run, providers, visit, status):
    providers.objection = lambda body: "image_url" in json.dumps(body) and refusal(status, {"error": {"message": "no"}})
    assert (await run("openrouter", visit(1), LOOK, visit(2), LOOK, ANSWER)).ok
    assert json.dumps(providers.asked[-1]).count("You cannot see images.") == 2


async def test_openrouters_models_get_a_large_window_and_its_own_cost(run, providers, visit):
    result = await run("openrouter", *(visit(number, rows=100) for number in range(14)), ANSWER)
    assert "what you did so far" not in json.dumps(providers.asked) and len(json.dumps(providers.asked[-1])) > 70_000
    assert result.usage.cost_usd == pytest.approx(0.06)


@pytest.mark.parametrize(("provider", "room"), [("anthropic", 16_096), ("openai", 4096)])
async def test_thinking_does_not_use_up_the_room_for_the_answer(run, providers, visit, provider, room):
    assert (await run(provider, visit(1), ANSWER)).ok
    assert room in (providers.asked[0].get("max_tokens"), providers.asked[0].get("max_completion_tokens"))


@pytest.mark.parametrize(
    ("provider", "stop"),
    [("anthropic", "max_tokens"), ("gemini", "MAX_TOKENS"), ("deepseek", "length"), ("ollama", "length"),
     ("openai responses", "max_output_tokens"), ("anthropic", "refusal"), ("gemini", "SAFETY"), ("openai", "content_filter")],
)  # fmt: skip
async def test_an_answer_that_was_cut_off_is_no_success(run, providers, visit, provider, stop):
    reply = replies.of(PROVIDERS[provider][1].split("/")[1])
    providers.objection = lambda body: len(providers.asked) > 1 and reply(body, 9, "Cable 3 costs", [], stop)
    result = await run(provider, visit(1))
    assert not result.ok and "cut off" in result.answer


def _google(status, code, message, *details):
    typed = [{"@type": f"type.googleapis.com/google.rpc.{kind}", **fields} for kind, fields in details]
    return refusal(status, {"error": {"code": status, "status": code, "message": message, "details": typed}})


def _gemini_quota(quota):
    message = "You exceeded your current quota, please check your plan and billing details."
    details = ("QuotaFailure", {"violations": [{"quotaId": quota}]}), ("RetryInfo", {"retryDelay": "0.3s"})
    return _google(429, "RESOURCE_EXHAUSTED", message, *details)


def _error(status, message, **fields):
    return refusal(status, {"error": {"message": message, **fields}})


PASSING = {
    "Gemini's minute": ("gemini", _gemini_quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier")),
    "Bedrock's throttle": ("bedrock", refusal(429, {"message": "Too many tokens, please wait before trying again."}, x_amzn_ErrorType="ThrottlingException:http://internal")),
    "Anthropic is overloaded": ("anthropic", _error(529, "Overloaded", type="overloaded_error")),
    "Groq's minute, with a link to billing": ("groq", _error(429, "Limit reached for your API key's quota. See billing.", code="rate_limit_exceeded")),
    "Groq's model wrote a bad call": ("groq", _error(400, "Failed to call a function.", code="tool_use_failed")),
}  # fmt: skip


@pytest.mark.parametrize(("provider", "trouble"), PASSING.values(), ids=PASSING)
async def test_a_passing_refusal_is_waited_out_and_the_same_is_sent_again(run, providers, visit, provider, trouble):
    assert (await run(provider, visit(1), trouble, ANSWER)).answer == ANSWER
    assert providers.asked[1] == providers.asked[2]


async def test_geminis_own_delay_is_kept(run, visit, hand):
    told = []
    hand.services.bus.tap = told.append
    await run(*PASSING["Gemini's minute"], visit(1), ANSWER)
    assert any("again in 0.3 s" in getattr(event, "text", "") for event in told)


LASTING = {
    "Anthropic's balance": ("anthropic", _error(400, "Your credit balance is too low to access the Anthropic API.", type="invalid_request_error"), "no credit left"),
    "Anthropic's key": ("anthropic", _error(401, "invalid x-api-key", type="authentication_error"), "Set ANTHROPIC_API_KEY"),
    "Anthropic's other objections": ("anthropic", _error(400, "tools.3: bad schema", type="invalid_request_error"), "refused the request: tools.3: bad schema."),
    "OpenAI's balance": ("openai", _error(429, "You exceeded your current quota.", code="insufficient_quota"), "no credit left"),
    "OpenAI's balance, in Responses": ("openai responses", _error(429, "You exceeded it.", code="insufficient_quota"), "no credit left"),
    "DeepSeek's balance": ("deepseek", _error(402, "Insufficient Balance"), "no credit left"),
    "OpenRouter's balance": ("openrouter", _error(402, "This request requires more credits, or fewer max_tokens.", code=402), "no credit left"),
    "Gemini's day": ("gemini", _gemini_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier"), "quota for today"),
    "Gemini's key": ("gemini", _google(400, "INVALID_ARGUMENT", "Not valid.", ("ErrorInfo", {"reason": "API_KEY_INVALID"})), "Set GEMINI_API_KEY"),
    "xAI's key": ("xai", refusal(400, {"code": "invalid-argument", "error": f"Incorrect API key provided: {KEY}"}), "Set XAI_API_KEY"),
    "Mistral's key": ("mistral", refusal(401, {"detail": "Unauthorized"}), "Set MISTRAL_API_KEY"),
    "Groq's retired model": ("groq", _error(400, "It was decommissioned.", code="model_decommissioned"), "has no model"),
    "Bedrock's permissions": ("bedrock", refusal(403, {"message": "You don't have access to the model."}), "may not use"),
    "Ollama's model": ("ollama", refusal(404, {"error": "model 'qwen3' not found"}), "has no model"),
}  # fmt: skip


@pytest.mark.parametrize(("provider", "trouble", "advice"), LASTING.values(), ids=LASTING)
async def test_a_lasting_refusal_names_its_fix_and_is_not_sent_again(run, providers, provider, trouble, advice):
    result = await run(provider, trouble)
    assert advice in result.error and len(providers.asked) == 1
    assert not re.search(rf"b'|[{{\n]|{KEY}", result.error)


@pytest.mark.parametrize("headers", [{}, {"x_ratelimit_limit_tokens": "8000"}], ids=["unsaid", "said"])
async def test_a_request_over_groqs_tokens_of_a_minute_is_made_smaller(run, providers, visit, headers):
    too_large = refusal(413, {"error": {"message": "Too large.", "code": "rate_limit_exceeded"}}, **headers)
    asked_for = lambda body: len(json.dumps(body)) // 4 + (body.get("max_tokens") or body["max_completion_tokens"])  # noqa: E731
    providers.objection = lambda body: asked_for(body) > 8000 and too_large
    assert (await run("groq", *map(visit, range(12)), ANSWER)).answer == ANSWER
    assert not headers or len(providers.asked) == 14
