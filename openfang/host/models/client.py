"""One model's requests: streamed, retried, and priced."""

import asyncio
import contextlib
import json
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from openfang.core.conversation import Conversation, Reply
from openfang.core.data import Json
from openfang.core.events import Emit, Progress, TextDelta
from openfang.core.results import Usage
from openfang.host.config import Config
from openfang.host.models import finish
from openfang.host.models.abilities import abilities_of
from openfang.host.models.choice import ModelChoice
from openfang.host.models.failures import CutShort, NoCompletion, RequestFailure, diagnose
from openfang.host.models.keys import ApiKey, find_key
from openfang.host.models.library import load_litellm
from openfang.host.models.model import ModelError
from openfang.host.models.prompt import Prompt, prompt_tokens
from openfang.host.models.providers import OLLAMA, SPEAK_AS_OPENAI
from openfang.host.models.repair import read_reply
from openfang.host.models.wire import Wire, restore_dropped_fields
from openfang.host.tools.tool import Tool

FIRST_BACKOFF_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 120
CUT_OFF = {"length", "content_filter"}

log = logging.getLogger(__name__)


class LanguageModel:
    def __init__(self, choice: ModelChoice, config: Config) -> None:
        self.name = choice.name
        self._choice = choice
        self._config = config
        self._known: tuple[Wire, ApiKey] | None = None

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        litellm = await asyncio.to_thread(load_litellm)
        wire, key = self._known or await self._get_to_know(litellm)
        schemas = [*(tool.schema for tool in tools), finish.SCHEMA] if tools else []
        attempt, afresh = 1, False
        while True:
            request, prompt = wire.request(conversation, schemas, afresh=afresh)
            try:
                names = [*(tool.name for tool in tools), finish.NAME]
                reply = await self._stream(litellm, request | self._connection(key), names, emit)
            except Exception as error:  # litellm raises many kinds, and lets its providers' through
                failure = diagnose(error, self._choice, key)
            else:
                self._known = wire, key
                return reply.model_copy(update={"prompted": prompt.mark})
            log.warning("attempt %d: %s", attempt, failure.message)
            is_last = attempt >= failure.attempts or (failure.retry_after or 0) > LONGEST_WAIT_SECONDS
            if not is_last:
                wire = await self._after(failure, attempt, wire, request, prompt, emit)
                attempt += 1
            elif failure.remedy == "plainer" and prompt.repeated:  # it may object to a turn of its own model's
                afresh = True
            elif failure.remedy == "plainer" and prompt.has_picture:
                wire = replace(wire, able=replace(wire.able, sees=False))
            else:
                raise ModelError(failure.message)

    async def _get_to_know(self, litellm: Any) -> tuple[Wire, ApiKey]:
        choice = self._choice
        try:
            routed = str(litellm.get_llm_provider(choice.route)[1])
        except litellm.BadRequestError:
            fix = "Write it as provider/model, such as anthropic/claude-sonnet-5 or ollama/qwen3."
            raise ModelError(f"No provider is known for the model {self.name!r}.", fix=fix) from None
        provider = choice.provider if choice.provider and choice.provider in SPEAK_AS_OPENAI else routed
        key = await find_key(self._config, provider, choice.table.api_key_env)
        able = await abilities_of(litellm, choice, provider, key.value)
        self._known = Wire(self.name, provider, able, self._config.hand.agent), key
        return self._known

    def _connection(self, key: ApiKey) -> Json:
        choice = self._choice
        return {
            "model": choice.route,
            "api_base": choice.base_url,
            "api_key": key.value or ("none" if choice.base_url and choice.provider != OLLAMA else None),
            "timeout": choice.table.timeout_seconds,
            "max_retries": 0,  # only some of its routes retry, so we do it for all
            "stream": True,
            "stream_options": {"include_usage": True},
        }

    async def _after(
        self, failure: RequestFailure, attempt: int, wire: Wire, request: Json, prompt: Prompt, emit: Emit
    ) -> Wire:
        """Waits, or gives what to ask with next."""
        if failure.remedy == "shorter":
            asked = prompt_tokens(prompt.messages) + len(json.dumps(request.get("tools"))) // 4 + request["max_tokens"]
            window = failure.window if failure.window and failure.window < wire.able.window else asked * 3 // 4
            return replace(wire, able=replace(wire.able, window=window))
        if failure.remedy == "tools as text":
            return replace(wire, able=replace(wire.able, calls_tools=False))
        backoff = FIRST_BACKOFF_SECONDS * failure.slowness * 2 ** (attempt - 1) * random.uniform(1, 1.25)
        wait = backoff if failure.retry_after is None else failure.retry_after
        emit(Progress(text=f"{self.name} did not answer; trying again in {wait:.1f} s..."))
        await asyncio.sleep(wait)
        return wire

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
        restore_dropped_fields(message, chunks)
        is_cut_off = not CUT_OFF.isdisjoint([ending, response and response.choices[0].finish_reason])
        reply = finish.as_answer(read_reply(message, tool_names, cut_off=is_cut_off))
        return reply.model_copy(update={"usage": self._usage(litellm, response)})

    def _usage(self, litellm: Any, response: Any) -> Usage:
        tokens = response.usage
        cost = getattr(tokens, "cost", None)  # OpenRouter says what it charged
        if not isinstance(cost, int | float):
            try:
                cost = litellm.completion_cost(response, model=self.name)
            except Exception:  # it raises a bare Exception for a model whose price it does not know
                cost = None
        return Usage(
            model_calls=1, input_tokens=tokens.prompt_tokens, output_tokens=tokens.completion_tokens, cost_usd=cost
        )
