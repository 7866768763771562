"""The built-in planner: common requests, understood with no model."""

from openfang.agent.planner.planner import Planner

__all__ = ["Planner"]
