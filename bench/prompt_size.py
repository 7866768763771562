"""The tokens that every model request carries: the system prompt and the tool schemas.

python -m bench.prompt_size
"""

import json

from openfang.core.conversation import Conversation
from openfang.host.config.manifest import read_manifest
from openfang.host.models import finish
from openfang.host.models.library import load_litellm
from openfang.host.tools.catalogue import tools_named
from openfang.host.tools.offer import names_to_offer, topics_of, way_to
from openfang.system.home import bundled

TASKS = {
    "on an application's page": Conversation(request="Archive the first mail", opening='- button "Archive"'),
    "with no page open": Conversation(request="Archive the first mail"),
}


def tokens_of(text):
    return len(load_litellm().encode(model="gpt-4", text=text))


manifest = read_manifest(bundled("hands") / "browser")
tools = tools_named(manifest.tools)
shown = {"with every tool": tools}
for name, conversation in TASKS.items():
    offered = names_to_offer(tools, topics_of(conversation, is_chat=False))
    others = [tool for tool in tools if tool.name not in offered]
    shown[name] = [*(tool for tool in tools if tool.name in offered), way_to(others)]
for name, some in shown.items():
    schemas = json.dumps([*(tool.schema for tool in some), finish.SCHEMA], separators=(",", ":"))
    print(f"{name}: {tokens_of(manifest.agent.system_prompt) + tokens_of(schemas):,} cl100k tokens")
