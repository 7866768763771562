"""litellm against a real HTTP endpoint."""

import json

import pytest

from openfang.core.conversation import Conversation, Step, ToolResult
from openfang.host.config import Config, Shell
from openfang.host.models import client
from openfang.host.models.choice import ModelChoice
from openfang.host.models.client import LanguageModel
from openfang.host.models.model import ModelError, WithFallback
from openfang.system.ports import free_port
from openfang.web.catalogue import TOOLS
from tests.support.model import call, failure, stream
from tests.support.site import Response

HELLO = Conversation(request="Say hello")


@pytest.fixture(autouse=True)
def quick_backoff(monkeypatch):
    monkeypatch.setattr(client, "FIRST_BACKOFF_SECONDS", 0.001)


@pytest.fixture
def connect(home, model):
    def connect(name="openai/stand-in", url=f"{model.url}/v1"):
        shell = Shell({"OPENAI_API_KEY": "sk-test-key-123", "ANTHROPIC_API_KEY": "sk-other"})
        return LanguageModel(ModelChoice(name, "test", url), Config.load(home, shell))

    return connect


async def ask(language_model, conversation=HELLO, events=None):
    return await language_model.reply(
        conversation, list(TOOLS.values()), [].append if events is None else events.append
    )


async def test_text_streams_and_usage_is_the_providers(connect, model):
    model.script, events = ["Hello there"], []
    reply = await ask(connect(), events=events)
    assert [event.text for event in events] == ["Hello", " there"]
    assert (reply.text, reply.usage.input_tokens, reply.usage.cost_usd) == ("Hello there", 700, None)
    assert {request.headers["authorization"] for request in model.requests} == {"Bearer sk-test-key-123"}


@pytest.mark.parametrize("server", ["llama.cpp", "Ollama"])
async def test_a_server_that_takes_no_tools_gets_them_as_text(connect, model, server):
    model.script = ['<tool_call>{"name": "browser_click", "arguments": {"selector": "e1"}}</tool_call>']
    if server == "llama.cpp":
        model.add("/v1/models", {"data": [{"id": "stand-in", "owned_by": "llamacpp"}]})
        model.add(
            "/props", {"default_generation_settings": {"n_ctx": 5000}, "chat_template_caps": {"supports_tools": False}}
        )
    else:
        model.script.insert(0, failure(400, "stand-in does not support tools"))
    small = connect()

    reply = await ask(small)
    step = Step(reply=reply, results=[ToolResult(text="Clicked.")], aside="Hurry.")
    await ask(small, HELLO.model_copy(update={"steps": [step]}))

    system, _, own, result = (sent := model.asked[-1])["messages"]
    assert "tools" not in sent and "web_search(query: string, max_results?: integer)" in system["content"]
    assert (own["content"], result) == (model.script[0], {"role": "user", "content": "Clicked.\nHurry."})
    assert server != "llama.cpp" or 1000 in (sent.get("max_tokens"), sent.get("max_completion_tokens"))


async def test_a_known_model_is_priced(connect, model):
    model.script = ["Hello there"]
    reply = await ask(connect("openai/gpt-4o-mini"))
    assert reply.usage.cost_usd == pytest.approx(700 * 0.15e-6 + 20 * 0.6e-6)


async def test_retry_after_is_honoured(connect, model):
    model.script, events = [failure(429, headers={"Retry-After": "0.3"}), "Hello there"], []
    assert (await ask(connect(), events=events)).text == "Hello there"
    assert "again in 0.3 s" in events[0].text


@pytest.mark.parametrize(
    "trouble",
    [
        failure(500),
        stream([{"content": "Half an ans"}], finish=None),
        Response("data: <<garbage\n\n", content_type="text/event-stream"),
        Response("", content_type="text/event-stream"),
    ],
    ids=["500", "half a stream", "garbage", "nothing"],
)
async def test_a_passing_fault_is_retried(connect, model, trouble):
    model.script = [trouble, "Hello there"]
    assert (await ask(connect())).text == "Hello there"
    assert len(model.asked) == 2


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (failure(401, "Bad key sk-test-key-123"), "Set OPENAI_API_KEY"),
        (failure(404, "unknown"), "Check OPENFANG_MODEL"),
    ],
)
async def test_a_lasting_fault_is_one_line_and_is_not_retried(connect, model, answer, advice):
    model.script = [answer]
    with pytest.raises(ModelError, match=advice) as raised:
        await ask(connect())
    assert "\n" not in str(raised.value) and "sk-test" not in str(raised.value)
    assert len(model.asked) == 1


async def test_a_dead_endpoint_and_an_unknown_provider_say_what_to_do(connect):
    with pytest.raises(ModelError, match=r"Cannot reach .*Start the server"):
        await ask(connect(url=f"http://127.0.0.1:{free_port()}/v1"))
    with pytest.raises(ModelError, match="provider/model"):
        await ask(connect("nonsense", None))


async def test_a_base_url_without_v1_is_pointed_out(connect, model):
    model.add("/chat/completions", {"error": "Unexpected endpoint"})
    with pytest.raises(ModelError, match=r"no completion.*/v1"):
        await ask(connect(url=model.url))


async def test_the_fallback_takes_over_and_says_so(connect, model):
    model.script, events = [lambda request: failure(503) if request["model"] == "first" else "Hello there"], []
    both = WithFallback(connect("openai/first"), connect("openai/second"))
    assert (await ask(both, events=events)).text == "Hello there"
    assert both.name == "openai/second"
    assert [event.code for event in events if event.type == "warning"] == ["fallback_model"]


@pytest.mark.parametrize(
    "answer",
    [
        {"name": "browser_click", "arguments": "{'selector': 'e5',}"},
        {"name": "functions.Browser-Click", "arguments": json.dumps('{"selector": "e5"}')},
        '<tool_call>{"name": "browser_click", "arguments": {"selector": "e5"}}</tool_call>',
        '<think>Hm.</think>```json\n{"name": "click", "parameters": {"selector": "e5"}}\n```',
    ],
)
async def test_a_malformed_call_is_repaired(connect, model, answer):
    model.script = [answer]
    (repaired,) = (await ask(connect())).calls
    assert (repaired.name, repaired.arguments, repaired.malformed) == ("browser_click", {"selector": "e5"}, None)


async def test_a_call_cut_off_at_the_token_limit_is_not_completed_by_guess(connect, model):
    half = {"index": 0, "id": "a", "function": {"name": "browser_type", "arguments": '{"selector": "e1", "text": "10'}}
    model.script = [stream([{"tool_calls": [half]}], "length")]
    assert "cut off" in (await ask(connect())).calls[0].malformed


async def test_an_opaque_field_on_a_call_is_sent_back_after_storage(connect, model):
    signature = {"google": {"thought_signature": "opaque"}}
    model.script = [call("browser_close") | {"extra_content": signature}, "Done."]
    step = Step(reply=await ask(connect()), results=[ToolResult(text="Closed.")])
    await ask(connect(), Conversation(request=HELLO.request, steps=[Step.model_validate_json(step.model_dump_json())]))
    assert model.asked[1]["messages"][2]["tool_calls"][0]["extra_content"] == signature


async def test_ollama_is_given_tools_and_a_window_that_holds_the_task(connect, model):
    done = {"model": "m", "message": {"role": "assistant", "content": "Hi"}, "done": True, "done_reason": "stop"}
    model.add("/api/chat", Response(json.dumps(done) + "\n", content_type="application/x-ndjson"))
    assert (await ask(connect("ollama_chat/m", model.url))).text == "Hi"
    sent = model.received("/api/chat")[0].json
    assert sent["options"]["num_ctx"] == 16384 and sent["tools"]


async def test_anthropic_gets_cache_marks_and_our_retries(connect, model):
    events = [
        {"type": "message_start", "message": {"id": "m", "role": "assistant", "content": [], "usage": {"input_tokens": 9, "output_tokens": 0}}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "Hi"}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 1}},
        {"type": "message_stop"},
    ]  # fmt: skip
    body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    answers = [failure(429, headers={"Retry-After": "0"}), Response(body, content_type="text/event-stream")]
    model.add("/v1/messages", lambda _: answers.pop(0))
    assert (await ask(connect("anthropic/claude-sonnet-5", model.url))).text == "Hi"
    assert "cache_control" in model.received("/v1/messages")[1].json["system"][-1]


async def test_a_prompt_that_overflows_is_sent_again_smaller(connect, model):
    model.script = [
        lambda request: (
            failure(400, "exceeds the available context size") if len(json.dumps(request)) > 24_000 else "Fits."
        )
    ]
    reply = await ask(connect(), Conversation(request="The task", opening="word " * 6000))
    assert reply.text == "Fits."
    assert model.asked[-1]["messages"][1]["content"].endswith("Task: The task")
