"""The planner as a model. It keeps no state: each turn runs the plan again over the stored steps."""

from collections.abc import Sequence

from openfang.core.conversation import Conversation, Reply
from openfang.core.events import Emit
from openfang.host.tools.tool import Tool
from openfang.web.commands.plan import Plan


class Planner:
    name = "builtin"

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        turns = Plan(conversation, {tool.name for tool in tools}).turns()
        reply = next(turns)
        for step in conversation.steps:
            reply = turns.send(step)
        return reply
