"""What the login service runs, given the home: `openfang start --foreground`, in the environment that was kept."""

import os
import sys
from pathlib import Path

from openfang.cli.main import main
from openfang.cli.output import warn
from openfang.core.errors import UserError
from openfang.system.home import Home
from openfang.system.login_service.environment import kept_environment


def run(home: Home) -> int:
    if sys.stdout is None:  # pythonw, which has no console
        home.log_file.parent.mkdir(parents=True, exist_ok=True)
        sys.stdout = sys.stderr = home.log_file.with_name("stderr.log").open("a", encoding="utf-8")
    try:
        os.environ.update(kept_environment(home), OPENFANG_HOME=str(home.root), PYTHONUTF8="1")
    except UserError as error:
        warn(f"Error: {error}")
        return 0  # or the manager would try again for ever
    os.chdir(home.root)
    return main(["start", "--foreground"])


if __name__ == "__main__":
    sys.exit(run(Home(Path(sys.argv[1]))))
