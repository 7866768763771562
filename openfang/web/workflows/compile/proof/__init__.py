"""Takes a model's proposal only if, run on the recorded pages, it does what was done and says what was said."""

from dataclasses import dataclass

from openfang.core.data import Json
from openfang.web.workflows.compile.model_choices import mentions
from openfang.web.workflows.compile.moves import Move
from openfang.web.workflows.compile.proof.answer import check_answer
from openfang.web.workflows.compile.proof.readings import run_reading
from openfang.web.workflows.compile.proof.recording import Recording, Unproved
from openfang.web.workflows.compile.proof.steps import Steps
from openfang.web.workflows.compile.proposal import Proposal
from openfang.web.workflows.format import Result
from openfang.web.workflows.parameters import slots_in

__all__ = ["Proved", "Recording", "prove"]


@dataclass(frozen=True)
class Proved:
    moves: list[Move]
    result: Result
    parameters: Json
    selects: bool  # a reading makes the choice among records that the request speaks of
    narrowing: list[str]  # the conditions that left out a recorded row


def prove(proposal: Proposal, recording: Recording) -> Proved:
    """Apply a proposal to the recorded moves. Raises Unproved, or the error of a reading or a slot."""
    if strange := [value for value in proposal.parameters.values() if not mentions(recording.request, value)]:
        raise Unproved(f'the parameter "{strange[0]}" is not in the request')
    steps = Steps(recording, proposal.parameters)
    for reading in proposal.readings:
        steps.add_reading(reading.name, run_reading(reading, proposal, recording, steps.scope))
    if proposal.loop:
        steps.make_loop(proposal.loop, proposal.uses)
    for use in proposal.uses:
        steps.tie(use)
    used = {name for use in proposal.uses for _, name in slots_in(use.new)}
    for name, found in steps.found.items():
        if name in used and found.whole:
            steps.tie_the_rest(name)
    steps.follow_the_rows()
    if proposal.answer:
        check_answer(proposal.answer, recording, steps.scope, list(steps.found.values()))
    result = Result(answer=proposal.answer or None, when_empty=proposal.when_empty or None)
    used |= {name for _, name in slots_in(proposal.answer)}
    selects = proposal.loop is not None or any(each.top and each.name in used for each in proposal.readings)
    narrowing = [condition for found in steps.found.values() for condition in found.narrowing]
    return Proved(steps.with_readings(), result, dict(proposal.parameters), selects, narrowing)
