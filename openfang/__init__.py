"""OpenFang Browser Hand: a browser agent that never spends without a yes."""

__version__ = "0.2.0"
__all__ = ["Approval", "AsyncHand", "Event", "Hand", "OpenFangError", "TaskResult"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from openfang.api import AsyncHand, Hand
    from openfang.core.approvals import Approval
    from openfang.core.errors import OpenFangError
    from openfang.core.events import Event
    from openfang.core.results import TaskResult
else:

    def __getattr__(name: str) -> object:
        """Imported on first use, because every command imports this package."""
        if name not in __all__:
            raise AttributeError(f"module 'openfang' has no attribute {name!r}")
        import importlib

        return getattr(importlib.import_module("openfang.api"), name)
