"""The tokens that every model request carries: the system prompt and the tool schemas.

python -m bench.prompt_size
"""

import json

from openfang.host.config.manifest import read_manifest
from openfang.host.models import finish
from openfang.host.models.library import load_litellm
from openfang.host.tools.catalogue import tools_named
from openfang.host.tools.offer import names_to_offer, way_to
from openfang.system.home import bundled
from openfang.web.catalogue import TOOLS

TOPICS = {"on an application's page": {"page"}, "with no page open": {"page", "shop", "web", "sign_in"}}


def tokens_of(text):
    return len(load_litellm().encode(model="gpt-4", text=text))


manifest = read_manifest(bundled("hands") / "browser")
tools = tools_named(manifest.tools, TOOLS)
shown = {"with every tool": tools}
for name, topics in TOPICS.items():
    offered = names_to_offer(tools, topics)
    others = [tool for tool in tools if tool.name not in offered]
    shown[name] = [*(tool for tool in tools if tool.name in offered), way_to(others)]
for name, some in shown.items():
    schemas = json.dumps([*(tool.schema for tool in some), finish.SCHEMA], separators=(",", ":"))
    print(f"{name}: {tokens_of(manifest.agent.system_prompt) + tokens_of(schemas):,} cl100k tokens")
