"""The planner as a model. It keeps no state: each turn runs the plan again over the stored steps."""

from collections.abc import Sequence

from openfang.agent.planner.plan import Plan
from openfang.core.conversation import Conversation, Reply
from openfang.core.events import Emit
from openfang.tools.registry import Tool


class Planner:
    name = "builtin"

    async def reply(self, conversation: Conversation, tools: Sequence[Tool], emit: Emit) -> Reply:
        turns = Plan(conversation, {tool.name for tool in tools}).turns()
        reply = next(turns)
        for step in conversation.steps:
            reply = turns.send(step)
        return reply
