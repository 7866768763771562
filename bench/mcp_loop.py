"""The plain loop of an MCP client around Playwright MCP, with the model that `OPENFANG_MODEL` names."""

import contextlib
import json
import os
import re
import shutil
from pathlib import Path

from bench.engine.peers import McpClient
from openfang.host.models.library import load_litellm
from tests.support.offline import LOOPBACK_ONLY

MODEL_SECONDS = 1800


class Conversation:
    """Keeps the whole history. A snapshot that a result only links to is put in, to spare the peer a call."""

    def __init__(self, mcp, prompt):
        self._mcp = mcp
        self._messages = [{"role": "system", "content": prompt}]
        self._tools = [
            {
                "type": "function",
                "function": {"name": t["name"], "description": t["description"], "parameters": t["inputSchema"]},
            }
            for t in mcp.call("tools/list")["tools"]
        ]

    def result_of(self, name, arguments):
        result = self._mcp.call("tools/call", name=name, arguments=arguments)
        text = "\n".join(part.get("text", "") for part in result["content"])
        return re.sub(r"\[Snapshot\]\((.+)\)", lambda link: Path(link[1]).read_text(), text)

    def say(self, text, max_calls):
        """The model's answer, or None if it gave none in that many calls; and what that took."""
        self._messages.append({"role": "user", "content": text})
        model = {"model": os.environ["OPENFANG_MODEL"], "api_base": os.environ.get("OPENFANG_BASE_URL")}
        usage = dict.fromkeys(("model_calls", "input_tokens", "output_tokens"), 0)
        while usage["model_calls"] < max_calls:
            reply = load_litellm().completion(
                messages=self._messages, tools=self._tools, timeout=MODEL_SECONDS, **model
            )
            usage["model_calls"] += 1
            usage["input_tokens"] += reply.usage.prompt_tokens
            usage["output_tokens"] += reply.usage.completion_tokens
            message = reply.choices[0].message
            self._messages.append(message.model_dump(exclude_none=True))
            if not message.tool_calls:
                return message.content or "", usage
            for call in message.tool_calls:
                content = self.result_of(call.function.name, json.loads(call.function.arguments))
                self._messages.append({"role": "tool", "tool_call_id": call.id, "content": content})
        return None, usage


@contextlib.contextmanager
def playwright_mcp(node_modules, folder, prompt):
    launch = {"executablePath": shutil.which("chromium"), "args": [LOOPBACK_ONLY], "chromiumSandbox": os.geteuid() != 0}
    (config := folder / "mcp.json").write_text(json.dumps({"browser": {"launchOptions": launch}}))
    command = ["node", node_modules / "@playwright/mcp/cli.js", "--headless", "--isolated", f"--config={config}"]
    with contextlib.chdir(folder), contextlib.closing(McpClient(command)) as mcp:
        yield Conversation(mcp, prompt)
