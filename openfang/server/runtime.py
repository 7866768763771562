"""The runtime, for the routes that need more than a page."""

from typing import Annotated

from fastapi import Depends

from openfang.host.runtime import Runtime
from openfang.server.state import TheDaemon


async def _runtime(daemon: TheDaemon) -> Runtime:
    return daemon.runtime


TheRuntime = Annotated[Runtime, Depends(_runtime)]
