"""openfang worker"""

import asyncio
import functools
import logging
import os

from openfang.cli.parser import Args, Parser
from openfang.client import Failed
from openfang.system.home import Home
from openfang.system.imports import collector_paused

MAX_SLOTS = 64


def worker_command(parser: Parser) -> None:
    parser.runs(_work).add_argument("--concurrency", type=int, default=2, metavar="N", help="tasks at a time")


def _work(args: Args) -> None:
    if not 1 <= args.concurrency <= MAX_SLOTS:
        raise Failed(f"--concurrency is 1 to {MAX_SLOTS}.", 2)
    if not os.environ.get("OPENFANG_DATABASE_URL", "").startswith("postgres"):
        raise Failed("Workers need PostgreSQL. Set OPENFANG_DATABASE_URL=postgresql://user:password@host/name.", 2)
    from openfang.host.store.database import INSTALL_WORKERS

    try:
        with collector_paused():
            from openfang.host.fleet.process import work
            from openfang.web.toolkit import open_runtime
    except ModuleNotFoundError as error:
        raise Failed(f"Workers need {error.name}. {INSTALL_WORKERS}", 2) from None

    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("openfang").setLevel(logging.INFO)
    asyncio.run(work(Home.from_environment(), args.concurrency, functools.partial(open_runtime, forgets=False)))
