"""The tokens that every model request carries: the system prompt and the tool schemas.

python -m bench.prompt_size
"""

import json

from openfang.agent.llm.library import load_litellm
from openfang.config.manifest import read_manifest
from openfang.core.home import bundled
from openfang.tools.catalogue import tools_named

manifest = read_manifest(bundled("hands") / "browser")
schemas = json.dumps([tool.schema for tool in tools_named(manifest.tools)], separators=(",", ":"))
prompt, tools = (len(load_litellm().encode(model="gpt-4", text=t)) for t in (manifest.agent.system_prompt, schemas))
print(f"prompt {prompt} + {len(manifest.tools)} tools {tools} = {prompt + tools} cl100k tokens")
