"""A control on its page, as the signals read it."""

from collections.abc import Callable, Sequence
from functools import cached_property

from openfang.web.scene.facts import Receiver
from openfang.web.scene.fields import FormField
from openfang.web.scene.lexicon import Meanings, meanings
from openfang.web.scene.panel import Panel
from openfang.web.scene.scene import Scene, read_label, spends_by_label

# Its name is its function's. What it returns is true if it is seen, and words in it go into the reason.
Signal = Callable[["Sight"], object]


class Sight:
    def __init__(self, control: Receiver, scenes: Sequence[Scene]) -> None:
        """`scenes` starts with the control's own frame; any others are around it, or were shown just before."""
        self.control = control
        self.scenes = scenes
        self.scene = scenes[0]
        self.panel = Panel(control, self.scene)
        self._seen: dict[Signal, object] = {}

    def sees(self, signal: Signal) -> object:
        if signal not in self._seen:
            self._seen[signal] = signal(self)
        return self._seen[signal]

    @cached_property
    def said(self) -> Meanings:
        return said_by(self.control)

    @cached_property
    def verbs(self) -> Meanings:
        """The meanings of the labels' verbs, in the order of their words."""
        return meanings("verbs", " ".join(self.control.labels))

    @cached_property
    def near(self) -> Meanings:
        return meanings("page", self.control.near)

    @cached_property
    def titles(self) -> list[str]:
        """The panel's titles, and then the page's heading or, for a dialog, the label that opened it."""
        around = self.control.opened_by if self.panel.is_dialog else next(iter(self.scene.headings), "")
        return [*self.panel.titles, around]

    @property
    def sent_fields(self) -> list[FormField]:
        return self.control.form.fields if self.control.form else []

    @property
    def own_purposes(self) -> frozenset[str]:
        return self.control.field.purposes if self.control.field else frozenset()


def said_by(control: Receiver) -> Meanings:
    """What the labels mean. Any of them may lie, so the most costly reading counts."""
    readings = [read_label(label) for label in control.labels]
    if costly := [read_label(label) for label in control.labels if spends_by_label(label)]:
        return costly[0]
    return next((said for said in readings if said), {})


def leading_verb(verbs: Meanings) -> str:
    """The meaning that a label or a title opens with."""
    return next((meaning for meaning in verbs if meaning != "deals"), "")
