"""What a daemon loads and starts before its first answer."""

import subprocess
import sys

import psutil

SLOW_LIBRARIES = (
    "litellm",
    "httpx",
    "chardet",
    "jsonschema",
    "jinja2",
    "PIL",
    "alembic",
    "apprise",
    "openfang.web.workflows",
)


def test_the_daemon_loads_no_library_that_a_first_command_can_do_without():
    code = f"import sys, openfang.server.daemon, openfang.server.routes.browse.acting; print([name for name in {SLOW_LIBRARIES} if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_only_a_command_that_needs_the_browser_starts_it_early(fresh_cli, site):
    def flags():
        return psutil.Process(fresh_cli.json("status")["pid"]).cmdline()

    fresh_cli.json("inbox")
    assert not psutil.Process(fresh_cli.json("status")["pid"]).children() and "--open-profile=default" not in flags()
    fresh_cli("stop")

    assert "Desk" in fresh_cli.json("browse", "go", site.add("/", "<h1>Desk</h1>"))["changes"]
    assert "--open-profile=default" in flags() and len(fresh_cli.json("browse", "tabs")["tabs"]) == 1
