"""The daemon's entry point. It tells whoever started it, in one line on stdout, how that went."""

import argparse
import asyncio
import gc
import os
import socket
import sys

from openfang.core.errors import OpenFangError
from openfang.server import head_start
from openfang.server.claim import AlreadyRunning, claim
from openfang.system.home import Home
from openfang.system.processes import kill_children


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--on-demand", action="store_true")
    parser.add_argument("--foreground", action="store_true")
    parser.add_argument("--open-profile", help="whose browser the command that starts the daemon will need")
    args = parser.parse_args()

    def announce(line: str) -> None:
        print(line, flush=True)
        if not args.foreground:  # the pipe's other end is about to close
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    async def load_and_serve(listener: socket.socket, token: str) -> None:
        browsers = await head_start.load(home, args.open_profile)
        from openfang.server.daemon import Startup, serve

        start = Startup(args.on_demand, is_for_a_page=bool(args.open_profile), announce=lambda: announce("ready"))
        await serve(home, browsers, listener, token, start=start)

    home = Home.from_environment()
    try:
        with claim(home, args.port) as (listener, token):
            asyncio.run(load_and_serve(listener, token))
            kill_children()  # a driver that has hung would outlive us
            gc.freeze()  # or Python spends seconds taking litellm apart
    except AlreadyRunning:
        announce("ready")
    except OpenFangError as error:
        announce(f"error: {error}")
        return error.exit_code
    return 0


if __name__ == "__main__":
    sys.exit(main())
