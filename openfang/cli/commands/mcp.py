"""openfang mcp"""

import importlib.util

from openfang.cli.parser import Args, Parser
from openfang.client import Client, Failed
from openfang.system.imports import collector_paused


def mcp_command(parser: Parser) -> None:
    parser.runs(_serve)


def _serve(_args: Args) -> None:
    if not importlib.util.find_spec("mcp"):
        raise Failed('The MCP server needs its extra. In the checkout, run `pip install ".[mcp]"`.', 2)
    with collector_paused():
        from openfang.mcp.server import serve

    serve(Client())
