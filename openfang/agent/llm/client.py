"""One model's requests: streamed, retried, and priced."""

import asyncio
import contextlib
import itertools
import json
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from openfang.agent.choice import ModelChoice
from openfang.agent.llm import finish
from openfang.agent.llm.abilities import Abilities, abilities_of
from openfang.agent.llm.failures import CutShort, NoCompletion, diagnose
from openfang.agent.llm.library import load_litellm
from openfang.agent.llm.prompt import estimate_tokens, render
from openfang.agent.llm.repair import read_reply
from openfang.agent.llm.tools_as_text import with_tools_as_text
from openfang.agent.model import Model, ModelError
from openfang.config import Config
from openfang.core.conversation import Conversation, Reply
from openfang.core.data import Json
from openfang.core.events import Emit, Progress, TextDelta, Warned
from openfang.core.results import Usage
from openfang.tools.registry import Tool

LARGEST_PROMPT = 48_000
FIRST_BACKOFF_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 120

log = logging.getLogger(__name__)


class LanguageModel:
    def __init__(self, choice: ModelChoice, config: Config) -> None:
        self.name = choice.name
        self._choice = choice
        self._agent = config.hand.manifest.agent
        self._environ = config.shell.environ
        self._able: Abilities | None = None

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        litellm = await asyncio.to_thread(load_litellm)
        provider = self._provider(litellm)
        key_name = self._choice.table.api_key_env or f"{provider.upper()}_API_KEY"
        key = self._environ.get(key_name)
        self._able = self._able or await abilities_of(litellm, self._choice, provider, key)
        for attempt in itertools.count(1):
            request = self._request(self._able, provider, key, conversation, tools)
            try:
                return await self._stream(litellm, request, [*(tool.name for tool in tools), finish.NAME], emit)
            except Exception as error:  # litellm raises many kinds, and lets its providers' through
                failure = diagnose(error, self._choice, key_name)
            message = failure.message.replace(key, "…") if key and len(key) > 8 else failure.message
            log.warning("attempt %d: %s", attempt, message)
            backoff = FIRST_BACKOFF_SECONDS * 2 ** (attempt - 1) * random.uniform(1, 1.25)
            wait = backoff if failure.retry_after is None else failure.retry_after
            if attempt >= failure.attempts or wait > LONGEST_WAIT_SECONDS:
                break
            if failure.too_long:
                window = estimate_tokens(json.dumps([request["messages"], request["tools"]])) * 3 // 4
                self._able = replace(self._able, window=window)
            elif failure.takes_no_tools:
                self._able = replace(self._able, calls_tools=False)
            else:
                emit(Progress(text=f"{self.name} did not answer; trying again in {wait:.1f} s..."))
            await asyncio.sleep(wait)
        raise ModelError(message)

    def _provider(self, litellm: Any) -> str:
        try:
            return str(litellm.get_llm_provider(self.name)[1])
        except litellm.BadRequestError:
            fix = "Write it as provider/model, such as anthropic/claude-sonnet-5 or ollama_chat/qwen3."
            raise ModelError(f"No provider is known for the model {self.name!r}.", fix=fix) from None

    def _request(
        self, able: Abilities, provider: str, key: str | None, conversation: Conversation, tools: Sequence[Tool]
    ) -> Json:
        is_ollama, window = provider == "ollama_chat", able.window
        output = min(self._agent.max_tokens, able.max_output or window, window // 5)
        schemas = [*(tool.schema for tool in tools), finish.SCHEMA] if tools else []
        budget = min(window - output, LARGEST_PROMPT) - len(json.dumps(schemas)) // 4
        messages = render(self._agent.system_prompt.strip(), conversation, budget, vision=able.sees)
        as_text = bool(schemas) and not able.calls_tools
        request: Json = {
            "model": self.name,
            "messages": with_tools_as_text(messages, schemas) if as_text else messages,
            "tools": None if as_text else schemas or None,
            "max_tokens": output,
            "temperature": self._agent.temperature,
            "api_base": self._choice.base_url,
            "api_key": key or ("none" if self._choice.base_url and not is_ollama else None),
            "timeout": self._choice.table.timeout_seconds,
            "max_retries": 0,  # only some of its routes retry, so we do it for all
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        if is_ollama:
            request["num_ctx"] = window  # its default of 4,096 silently drops the task
        if "claude" in self.name and provider != "openai":
            marks = [{"location": "message", "role": "system"}, {"location": "message", "index": -1}]
            request["cache_control_injection_points"] = marks
        return request

    async def _stream(self, litellm: Any, request: Json, tool_names: list[str], emit: Emit) -> Reply:
        chunks = []
        async with asyncio.timeout(request["timeout"]) as silence:
            stream = await litellm.acompletion(**request)
            async with contextlib.aclosing(stream):
                async for chunk in stream:
                    silence.reschedule(asyncio.get_running_loop().time() + request["timeout"])
                    chunks.append(chunk)
                    if chunk.choices and (text := chunk.choices[0].delta.content):
                        emit(TextDelta(text=text))
        response = litellm.stream_chunk_builder(chunks, messages=request["messages"]) if chunks else None
        message = response.choices[0].message.model_dump() if response else {}
        if not (ending := stream.received_finish_reason or stream.intermittent_finish_reason):
            began = message.get("content") or message.get("tool_calls")
            raise CutShort("its reply was cut short") if began else NoCompletion()
        _restore_call_fields(message, chunks)
        reply = finish.as_answer(read_reply(message, tool_names, cut_off=ending == "length"))
        return reply.model_copy(update={"usage": self._usage(litellm, response)})

    def _usage(self, litellm: Any, response: Any) -> Usage:
        try:
            cost = litellm.completion_cost(response, model=self.name)
        except Exception:  # it raises a bare Exception for a model whose price it does not know
            cost = None
        tokens = response.usage
        return Usage(
            model_calls=1, input_tokens=tokens.prompt_tokens, output_tokens=tokens.completion_tokens, cost_usd=cost
        )


def _restore_call_fields(message: Json, chunks: list[Any]) -> None:
    """The chunk builder drops fields that it does not know, such as a signature that must be sent back."""
    calls = {call["id"]: call for call in message.get("tool_calls") or []}
    ids: dict[int, str] = {}
    for chunk in chunks:
        for piece in (chunk.choices and chunk.choices[0].delta.tool_calls) or []:
            ids[piece.index] = piece.id or ids.get(piece.index, "")
            if call := calls.get(ids[piece.index]):
                call.update({name: value for name, value in piece.model_dump().items() if not call.get(name)})


class WithFallback:
    """Once the first model has failed, the second does the rest of the task."""

    def __init__(self, first: Model, second: Model) -> None:
        self._current, self._second = first, second

    @property
    def name(self) -> str:
        return self._current.name

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        try:
            return await self._current.reply(conversation, tools, emit)
        except ModelError as error:
            if self._current is self._second:
                raise
            self._current = self._second
            emit(Warned(code="fallback_model", message=f"{error} Going on with {self.name}."))
        return await self._current.reply(conversation, tools, emit)
