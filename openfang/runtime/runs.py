"""From a run request to a task's spec."""

from openfang.config import Config
from openfang.core.runs import RunRequest
from openfang.core.tasks import TaskSpec
from openfang.runtime.workflows import replay_spec
from openfang.workflows.library import named_workflow


def run_spec(request: RunRequest, config: Config) -> TaskSpec:
    spec = request.spec()
    if name := named_workflow(spec.request):
        options = spec.model_dump(exclude={"request", "hand", "max_steps", "replay"})
        return replay_spec(config, name, request.parameters, **options)
    return spec
