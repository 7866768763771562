"""The built-in planner: common requests, understood with no model."""

from openfang.web.commands.planner import Planner

__all__ = ["Planner"]
