import contextlib
import tomllib
from datetime import date
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from openfang.core.errors import UserError
from openfang.host.config.toml_file import validated
from openfang.web.workflows.checking import check
from openfang.web.workflows.format import Workflow
from openfang.web.workflows.library import as_toml

TODAY = date(2026, 3, 1)
seeded = settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))
texts = st.text(min_size=1, max_size=12)
actions = st.fixed_dictionaries(
    {"do": st.just("fill"), "target": texts | st.fixed_dictionaries({"role": texts, "name": texts}), "text": texts}
)
guarded = st.fixed_dictionaries({"if_present": texts, "steps": st.lists(actions, min_size=1, max_size=2)})
VALUES = [
    "fill",
    "navigate",
    "wait",
    "{{a}}",
    "{{a.b}}",
    "{{item}}",
    "{{today+9999|%}}",
    "{{",
    "a",
    "",
    0,
    -1,
    1.5,
    True,
]
KEYS = ["do", "url", "text", "target", "for_each", "if_present", "steps", "expect", "cart", "seconds", "role"]
anything = st.recursive(
    st.sampled_from(VALUES),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=5,
)


@seeded
@given(st.lists(actions | guarded, min_size=1, max_size=3), st.dictionaries(texts, texts | st.lists(texts), max_size=2))
def test_a_saved_workflow_reads_back_the_same(steps, parameters):
    workflow = Workflow(steps=steps, parameters=parameters)
    assert Workflow(**tomllib.loads(as_toml(workflow))) == workflow


@seeded
@given(st.sampled_from(VALUES[:3]), st.dictionaries(st.sampled_from(KEYS), anything, max_size=3), anything)
def test_an_edited_workflow_is_accepted_or_explained(do, step, parameter):
    with contextlib.suppress(UserError):
        tables = {"steps": [{"do": do} | step], "parameters": {"a": parameter}}
        workflow = validated(Workflow, tables, Path("edited.toml"))
        check(workflow, workflow.parameters, [], TODAY)


def test_loops_that_multiply_are_refused():
    steps = [{"do": "press", "key": "Tab"}]
    for _ in range(3):
        steps = [{"for_each": "many", "steps": steps}]
    with pytest.raises(UserError, match="more than 5,000 steps"):
        check(Workflow(steps=steps), {"many": list(range(1000))}, [], TODAY)
