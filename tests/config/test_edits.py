"""A command that changes a TOML file leaves the rest as the user wrote it."""

import subprocess
import tomllib

import pytest

from openfang.core.errors import UserError
from openfang.host.config.hands import load_hand, update_hand
from openfang.host.config.main_file import read_main_file, set_value
from openfang.system.files import write_atomically
from openfang.system.home import bundled
from openfang.web.workflows.format import Do
from openfang.web.workflows.library import Library


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("# mine\n[budget]\nusd_per_day = 2  # why\n", "budget.usd_per_day", "3", "# mine\n[budget]\nusd_per_day = 3  # why\n"),
        ("# a\r\n[budget]\r\nusd_per_day = 2\r\n", "budget.usd_per_task", "1", "# a\r\n[budget]\r\nusd_per_day = 2\r\nusd_per_task = 1\r\n"),
        ("budget = { usd_per_day = 2 } # why\n", "budget.usd_per_day", "3", "budget = { usd_per_day = 3 } # why\n"),
        ("budget.usd_per_day = 2 # why\n", "budget.usd_per_task", "1", "budget.usd_per_day = 2 # why\nbudget.usd_per_task = 1\n"),
        ("[budget]\n# why\nusd_per_day = 2\n", "budget.usd_per_day", "", "[budget]\n# why\n"),
        ("# mine\n", "budget.usd_per_day", "", "# mine\n"),
        (
            "[domains]\ndeny = [\n  'a.example', # ads\n  'b.example', # bets\n]\n",
            "domains.deny",
            '["a.example", "c.example"]',
            "[domains]\ndeny = [\n  'a.example', # ads\n  \"c.example\",\n]\n",
        ),
        (
            "[domains]\ndeny = [\n  'a.example', # ads\n]\n",
            "domains.deny",
            "a.example, c.example",
            "[domains]\ndeny = [\n  'a.example', # ads\n  \"c.example\",\n]\n",
        ),
    ],
)  # fmt: skip
def test_only_the_changed_line_differs(home, before, key, value, after):
    write_atomically(home.config_file, before)

    set_value(home, key, value)

    assert home.config_file.read_bytes().decode() == after


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_keeps_every_line(home, encoding):
    example = (bundled("config") / "config.toml").read_text() + "# Zoë's"
    write_atomically(home.config_file, example.encode(encoding))

    for key, value in {"timezone": "Asia/Tokyo", "sites.best buy": "b.example", "workers.per_site": "2"}.items():
        set_value(home, key, value)

    file, lines = read_main_file(home), iter(home.config_file.read_text(encoding="utf-8").splitlines())
    assert (file.timezone, file.sites, file.workers.per_site) == ("Asia/Tokyo", {"best buy": "https://b.example"}, 2)
    assert all(line in lines for line in example.splitlines())


def test_a_linked_file_stays_linked(home, tmp_path):
    write_atomically(kept := tmp_path / "dotfiles" / "config.toml", "# mine\n")
    home.make_private()
    home.config_file.symlink_to(kept)

    set_value(home, "timezone", "UTC")

    assert home.config_file.is_symlink() and tomllib.loads(kept.read_text()) == {"timezone": "UTC"}


@pytest.mark.parametrize(("value", "said"), [("x" * 1_000_000, "larger than"), ("\udcff", "text|string")], ids=["huge", "broken"])  # fmt: skip
def test_a_value_that_would_make_the_file_unreadable_is_refused(home, value, said):
    write_atomically(home.config_file, "# mine\n")

    with pytest.raises(UserError, match=said):
        set_value(home, "default_model.model", value)

    assert home.config_file.read_text() == "# mine\n"


def test_a_setting_is_changed_where_it_stands(home):
    path = home.hands / "browser.toml"
    write_atomically(path, "headless = true # mine\n\n[settings]\nmax_pages_per_task = 10 # few\n")

    update_hand(home, "browser", values={"headless": "No"})
    assert path.read_text() == 'headless = "false" # mine\n\n[settings]\nmax_pages_per_task = 10 # few\n'

    update_hand(home, "browser", values={"headless": ""})
    assert load_hand(home, "browser").settings["headless"] == "true"


def test_ten_commands_at_once_lose_no_change(fresh_cli):
    sites = {f"shop{number}": f"https://shop{number}.example" for number in range(10)}
    commands = [fresh_cli.command("config", "set", f"sites.{name}", url) for name, url in sites.items()]

    running = [subprocess.Popen(command, env=fresh_cli.env, stdout=subprocess.DEVNULL) for command in commands]

    assert [process.wait() for process in running] == [0] * 10
    assert tomllib.loads(fresh_cli.home.config_file.read_text()) == {"sites": sites}


BLOCKS = """\
# Pays the rent.
version = 2
request = "Pay"

[[steps]]
do = "click" # the old button
target = "Old"

# Only at times.
[[steps]]
if_present = "Terms"
[[steps.steps]]
do = "click"
target = { role = "button", name = "Accept" }

# The last one.
[[steps]]
do = "click"
target = "Done"
"""
INLINE = """\
version = 2
request = "Pay"
steps = [
  { do = "click", target = "Old" }, # the old button
  { if_present = "Terms", steps = [{ do = "click", target = "Accept" }] },
  { do = "click", target = "Done" }, # The last one.
]
"""


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("place", [(0,), (1, 0), (2,)])
@pytest.mark.parametrize("text", [BLOCKS, INLINE], ids=["blocks", "inline"])
def test_a_repair_keeps_a_workflows_comments(home, text, place, count):
    library = Library(home)
    write_atomically(library.path("rent"), text)
    new = [Do.model_validate({"do": "click", "target": {"role": "link", "name": f"New {n}"}}) for n in range(count)]
    expected = library.load("rent").with_step_replaced(place, new)

    changed = library.replace_step("rent", place, new).read_text()

    assert library.load("rent") == expected
    assert [line.partition("#")[2] for line in changed.splitlines() if "#" in line] == [
        line.partition("#")[2] for line in text.splitlines() if "#" in line
    ]
    assert [old.read_text() for old in (home.workflows / "old").iterdir()] == [text]
