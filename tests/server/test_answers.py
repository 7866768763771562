import pytest

from openfang.core.approvals import Approval
from openfang.core.data import now
from openfang.host.approvals import AnsweredApproval
from openfang.server.routes.approvals import _as_json


@pytest.mark.parametrize(
    ("state", "replaced_by", "error", "need"),
    [
        ("confirmed", None, None, None),
        ("unknown", None, "What happened", None),
        ("stale", "newer", "What happened", "payment"),
        ("dispatched", None, "What happened", "login"),
    ],
)
def test_the_reply_to_a_yes_has_the_shape_of_any_other_failure_or_stop(state, replaced_by, error, need):
    place = {
        "origin": "https://shop.example",
        "url": "https://shop.example/pay",
        "control": "Pay",
        "created_at": now(),
        "expires_at": now(),
    }
    approval = Approval(id="a", kind="payment", state=state, replaced_by=replaced_by, outcome="What happened", **place)

    reply = _as_json(AnsweredApproval(approval=approval, result=None))

    assert (reply["ok"], reply["error"], reply.get("needHuman")) == (error is None, error, need)
