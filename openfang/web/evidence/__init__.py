"""Holds a model's answer against what its task did and read."""

from openfang.core.conversation import Reply
from openfang.core.tasks import Task
from openfang.core.text import one_line
from openfang.host.task import AnswerFindings
from openfang.web.evidence.claims import admission_in, claim_of
from openfang.web.evidence.figures import unsupported_figures
from openfang.web.evidence.writes import change_is_only_shown, missing_write

CUT_OFF = "The answer was cut off at the model's limit."


def hold_against(task: Task, reply: Reply) -> AnswerFindings:
    missing = missing_write(task)
    claim = claim_of(reply, task.conversation.request, has_changed=not missing)
    if reply.is_cut_off:
        return AnswerFindings(claim, faults=[CUT_OFF])
    if claim == "failed":
        return AnswerFindings(claim)
    doubts = [
        f'"{one_line(figure, 60)}" is on no page that was read, and does not follow from one.'
        for figure in unsupported_figures(reply.text, task)
    ]
    if claim == "changed" and (admitted := admission_in(reply.text)):
        doubts.append(f'The answer says "{one_line(admitted, 100)}". If a part was not done, the outcome is failed.')
    if claim != "changed" or not missing:
        return AnswerFindings(claim, doubts=doubts)
    if not task.journal.refusal and change_is_only_shown(task):
        return AnswerFindings(claim, doubts=["The page shows the change, but nothing was sent or stored.", *doubts])
    return AnswerFindings(claim, [missing], doubts)
