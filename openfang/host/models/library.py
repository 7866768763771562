"""Imports litellm on first use: that takes seconds and 250 MB, which the planner and replay never need."""

import asyncio
import functools
import logging
import os
from typing import Any
from urllib.request import getproxies_environment

from openfang.system.imports import collector_paused

# Left alone, it downloads prices and tokenizers, and loads any .env that it finds.
_QUIET = {"LITELLM_OFFLINE_MODE": "true", "LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MODE": "PRODUCTION"}
_THIS_MACHINE = "127.0.0.1,localhost,::1"  # a task for a local model must not go to HTTP_PROXY


@functools.cache
def load_litellm() -> Any:
    os.environ.update(_QUIET)
    if getproxies_environment().keys() - {"no"} and (direct := getproxies_environment().get("no", "")) != "*":
        os.environ["no_proxy"] = os.environ["NO_PROXY"] = f"{direct},{_THIS_MACHINE}".lstrip(",")
    with collector_paused():
        import litellm

    litellm.suppress_debug_info = True  # its banners go to stdout
    litellm.drop_params = True
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    return litellm


def load_soon() -> None:
    """In the background, while a person types or a browser starts."""
    asyncio.get_running_loop().run_in_executor(None, load_litellm)
