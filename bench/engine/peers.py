"""Each tool behind one interface."""

import asyncio
import contextlib
import json
import os
import platform
import re
import shlex
import socket
import subprocess
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, ClassVar

Json = dict[str, Any]
WIDTH, HEIGHT = 1280, 720


def compact_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


@dataclass(frozen=True)
class Setup:
    chromium: Path
    node_modules: Path
    home: Path
    openfang: Path

    def npm_version(self, package: str) -> str:
        return str(json.loads((self.node_modules / package / "package.json").read_text())["version"])


class Peer(ABC):
    """One tool, driven as an agent would: observe, then act on a ref from that observation."""

    modes: ClassVar[tuple[str, ...]] = ("default",)
    in_process: ClassVar[bool] = False  # whether this Python process counts as its memory
    ref_pattern: ClassVar[str] = r"ref=(\w+)"
    version: str

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @abstractmethod
    def open(self, url: str) -> None:
        """Load a page."""

    @abstractmethod
    def observe(self, mode: str = "default") -> str:
        """Return the text that a model would read."""

    @abstractmethod
    def click(self, ref: str) -> str:
        """Click, settle as the tool does by default, and return the next observation."""

    @abstractmethod
    def fill(self, ref: str, text: str) -> str:
        """Type into a field and return the tool's reply."""

    @abstractmethod
    def close(self) -> None:
        """Stop the browser and the tool."""

    def prompts(self) -> dict[str, str]:
        """Return the fixed text that a model needs to use the tool, by variant."""
        return {}

    def commands(self) -> dict[str, list[str]]:
        """Return command lines that print the open page's title."""
        return {}

    def ref(self, label: str) -> str:
        """Observe, and return the ref of the control with this label."""
        for line in self.observe().splitlines():
            if label in line and (found := re.search(self.ref_pattern, line)):
                return found[1]
        raise LookupError(f"no control named {label!r}")


class McpClient:
    """JSON-RPC over a child's stdin and stdout."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
        self.last_id = 0
        client = {"name": "peers", "version": "1"}
        self.hello = self.call("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.send(method="notifications/initialized")

    def send(self, **message: Any) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def call(self, method: str, **params: Any) -> Json:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        for line in self.process.stdout or ():
            message = json.loads(line)
            if message.get("id") == self.last_id and "method" not in message:
                if "error" in message:
                    raise RuntimeError(message["error"])
                return dict(message["result"])
        raise RuntimeError("the MCP server exited")

    def prompt(self) -> str:
        """Return the server's instructions and all its tool schemas."""
        page = self.call("tools/list")
        tools = page["tools"]
        while cursor := page.get("nextCursor"):
            page = self.call("tools/list", cursor=cursor)
            tools += page["tools"]
        schemas = [{k: tool[k] for k in ("name", "description", "inputSchema")} for tool in tools]
        return str(self.hello.get("instructions", "")) + compact_json(schemas)

    def close(self) -> None:
        self.process.communicate(timeout=20)


class PlaywrightMcp(Peer):
    modes = ("default", "depth 5")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.version = setup.npm_version("@playwright/mcp")
        script = str(setup.node_modules / "@playwright/mcp/cli.js")
        browser = [f"--executable-path={setup.chromium}", f"--viewport-size={WIDTH}x{HEIGHT}"]
        self.mcp = McpClient(["node", script, "--headless", "--isolated", *browser])

    def tool(self, name: str, **arguments: Any) -> str:
        result = self.mcp.call("tools/call", name=f"browser_{name}", arguments=arguments)
        text = "\n".join(part.get("text", "") for part in result["content"])
        if result.get("isError"):
            raise RuntimeError(text)
        return text

    def open(self, url: str) -> None:
        self.tool("navigate", url=url)

    def observe(self, mode: str = "default") -> str:
        return self.tool("snapshot") if mode == "default" else self.tool("snapshot", depth=5)

    def click(self, ref: str) -> str:
        reply = self.tool("click", target=ref)
        link = re.search(r"\[Snapshot\]\((.+)\)", reply)  # actions put their snapshot in a file
        return reply + (self.setup.home / link[1]).read_text() if link else reply

    def fill(self, ref: str, text: str) -> str:
        return self.tool("type", target=ref, text=text)

    def prompts(self) -> dict[str, str]:
        return {"tool schemas": self.mcp.prompt()}

    def close(self) -> None:
        self.tool("close")
        self.mcp.close()


class AgentBrowser(Peer):
    modes = ("default", "-c", "-i")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.version = setup.npm_version("agent-browser")
        arch = "arm64" if platform.machine() == "aarch64" else "x64"
        self.binary = setup.node_modules / f"agent-browser/bin/agent-browser-linux-{arch}"
        os.environ["AGENT_BROWSER_EXECUTABLE_PATH"] = str(setup.chromium)
        os.environ["AGENT_BROWSER_SOCKET_DIR"] = str(setup.home)

    def run(self, *args: str) -> str:
        done = subprocess.run([self.binary, *args], capture_output=True, text=True, timeout=90, check=False)
        if done.returncode:
            raise RuntimeError(done.stderr or done.stdout)
        return done.stdout

    def open(self, url: str) -> None:
        self.run("open", url)

    def observe(self, mode: str = "default") -> str:
        return self.run("snapshot") if mode == "default" else self.run("snapshot", mode)

    def click(self, ref: str) -> str:
        return self.run("click", f"@{ref}") + self.observe()

    def fill(self, ref: str, text: str) -> str:
        return self.run("fill", f"@{ref}", text)

    def prompts(self) -> dict[str, str]:
        with contextlib.closing(McpClient([str(self.binary), "mcp"])) as mcp:
            return {"core skill": self.run("skills", "get", "core"), "MCP schemas": mcp.prompt()}

    def commands(self) -> dict[str, list[str]]:
        shim = str(self.binary.with_name("agent-browser.js"))
        return {
            "native binary": [str(self.binary), "get", "title"],
            "Node shim": ["node", shim, "get", "title"],
        }

    def close(self) -> None:
        self.run("close")


class BrowserUse(Peer):
    """The browser state of one agent step. Its screenshot is timed but not counted in tokens."""

    modes = ("default", "no screenshot")
    in_process = True

    def __init__(self, setup: Setup) -> None:
        from browser_use import BrowserSession, Tools

        super().__init__(setup)
        self.version = metadata.version("browser-use")
        self.wait = asyncio.Runner().run
        self.tools: Any = Tools()
        self.action = self.tools.registry.create_action_model()
        self.browser: Any = BrowserSession(
            executable_path=setup.chromium,
            headless=True,
            user_data_dir=setup.home / "profile",
            enable_default_extensions=False,
            viewport={"width": WIDTH, "height": HEIGHT},
        )
        self.wait(self.browser.start())

    def act(self, **action: Json) -> str:
        result = self.wait(self.tools.act(self.action(**action), self.browser))
        if result.error:
            raise RuntimeError(result.error)
        return str(result.extracted_content)

    def open(self, url: str) -> None:
        self.act(navigate={"url": url})

    def observe(self, mode: str = "default") -> str:
        from browser_use.agent.prompts import AgentMessagePrompt

        summary = self.browser.get_browser_state_summary(include_screenshot=mode == "default")
        state = self.wait(summary)
        if state.state_error:
            raise RuntimeError(state.state_error)
        no_files: Any = None
        return str(AgentMessagePrompt(state, no_files)._get_browser_state_description())

    def ref(self, label: str) -> str:
        before, found, _ = self.observe().partition(label)  # a label may sit below its index
        if not found:
            raise LookupError(f"no control named {label!r}")
        return str(re.findall(r"\[(\d+)\]<", before)[-1])

    def click(self, ref: str) -> str:
        return self.act(click={"index": int(ref)}) + self.observe()

    def fill(self, ref: str, text: str) -> str:
        return self.act(input={"index": int(ref), "text": text})

    def prompts(self) -> dict[str, str]:
        from browser_use.agent.prompts import SystemPrompt
        from browser_use.agent.views import AgentOutput
        from browser_use.llm.schema import SchemaOptimizer

        def prompt(output: Any, flash: bool) -> str:
            system = SystemPrompt(max_actions_per_step=5, flash_mode=flash).get_system_message()
            schema = SchemaOptimizer.create_optimized_json_schema(output(self.action))
            return str(system.text) + compact_json(schema)

        return {
            "prompt + schema": prompt(AgentOutput.type_with_custom_actions, False),
            "flash mode": prompt(AgentOutput.type_with_custom_actions_flash_mode, True),
        }

    def commands(self) -> dict[str, list[str]]:
        """Its CLI has a daemon of its own, pointed here at our browser, and reads code on stdin."""
        os.environ["BU_CDP_WS"] = self.browser.cdp_url
        import_module("browser_harness.admin").ensure_daemon()
        cli = shlex.quote(str(Path(sys.executable).with_name("browser-use")))
        return {"CLI": ["sh", "-c", f"echo 'print(page_info()[\"title\"])' | {cli}"]}

    def close(self) -> None:
        self.wait(self.browser.kill())


class RawPlaywright(Peer):
    """The floor: no settling and no prompt. `walk` is a cost floor, not a usable observation."""

    modes = ("default", "text", "walk")
    in_process = True
    WALK = """() => [...document.querySelectorAll('*')].filter(e => e.checkVisibility()
        && e.getBoundingClientRect().width && getComputedStyle(e).cursor).length"""

    def __init__(self, setup: Setup) -> None:
        from playwright.sync_api import sync_playwright

        super().__init__(setup)
        self.version = metadata.version("playwright")
        self.driver = sync_playwright().start()
        self.browser = self.driver.chromium.launch(executable_path=setup.chromium)
        self.page = self.browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})

    def open(self, url: str) -> None:
        self.page.goto(url)

    def observe(self, mode: str = "default") -> str:
        if mode == "default":
            return self.page.aria_snapshot(mode="ai")
        return str(self.page.evaluate(self.WALK if mode == "walk" else "document.body.innerText"))

    def click(self, ref: str) -> str:
        self.page.locator(f"aria-ref={ref}").click()
        return self.observe()

    def fill(self, ref: str, text: str) -> str:
        self.page.locator(f"aria-ref={ref}").fill(text)
        return ""

    def close(self) -> None:
        self.browser.close()
        self.driver.stop()


class OpenFang(Peer):
    """`openfang browse` through its daemon, with the payment gate on."""

    def __init__(self, setup: Setup) -> None:
        sys.path.append(str(Path(__file__).parents[2]))
        from openfang import __version__
        from openfang.client import Client

        super().__init__(setup)
        self.version = __version__
        with socket.create_server(("127.0.0.1", 0)) as probe:
            os.environ["OPENFANG_PORT"] = str(probe.getsockname()[1])
        os.environ |= {"OPENFANG_MODEL": "builtin", "OPENFANG_BROWSER": str(setup.chromium)}
        self.is_running = False
        self.client = Client(start=False)

    def act(self, **action: Any) -> str:
        from openfang.client import Failed

        try:
            return str(self.client.post("/api/browse/act", {"action": action})["changes"])
        except Failed as stop:
            if "needHuman" not in stop.reply:
                raise
            return compact_json(stop.reply)

    def open(self, url: str) -> None:
        """The first page is opened as a user would, by the command that starts the daemon."""
        if self.is_running:
            self.act(op="navigate", url=url)
        else:
            subprocess.run([self.setup.openfang, "browse", "go", url], check=True, capture_output=True)
            self.is_running = True

    def observe(self, mode: str = "default") -> str:
        return str(self.client.get("/api/browse/read")["snapshot"])

    def click(self, ref: str) -> str:
        return self.act(op="click", target={"ref": ref})

    def fill(self, ref: str, text: str) -> str:
        return self.act(op="fill", target={"ref": ref}, text=text)

    def commands(self) -> dict[str, list[str]]:
        return {"browse title": [str(self.setup.openfang), "browse", "title"]}

    def close(self) -> None:
        subprocess.run([self.setup.openfang, "stop"], check=True, capture_output=True)


PEERS: dict[str, type[Peer]] = {
    "openfang": OpenFang,
    "playwright-mcp": PlaywrightMcp,
    "agent-browser": AgentBrowser,
    "browser-use": BrowserUse,
    "playwright": RawPlaywright,
}
