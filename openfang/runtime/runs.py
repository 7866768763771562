"""From a run request to a task's spec."""

import re

from openfang.config import Config
from openfang.core.runs import RunRequest
from openfang.core.tasks import TaskSpec
from openfang.runtime.workflows import replay_spec


def run_spec(request: RunRequest, config: Config) -> TaskSpec:
    spec = request.spec()
    if saved := re.fullmatch(r"workflow:\s*(\S+)", spec.request):
        options = spec.model_dump(exclude={"request", "hand", "max_steps", "replay"})
        return replay_spec(config, saved[1], request.parameters, **options)
    return spec
