import re
import shutil
import tomllib

import pytest

from openfang.core.errors import UserError
from openfang.core.money import Money
from openfang.host.config import Config, Shell
from openfang.host.config.hands import load_hand, update_hand
from openfang.host.config.main_file import read_main_file, set_value
from openfang.host.tools.catalogue import tools_named
from openfang.system.home import bundled
from openfang.web.catalogue import TOOLS


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def test_the_examples_load_with_every_line_switched_on(home):
    for name, path in {"config.toml": home.config_file, "browser.toml": home.hands / "browser.toml"}.items():
        write(path, re.sub(r'(?m)^# (?=[\w" ]+ = )', "", (bundled("config") / name).read_text()))
    config = Config.load(home, Shell({}))
    assert (config.timezone.key, config.policy().max_per_day) == ("Europe/Berlin", Money(500, "USD"))
    assert config.browser.proxy == "http://proxy.example:8080"


def test_the_browser_hand_has_the_specified_tools_and_defaults(home):
    hand = load_hand(home, "browser")
    families = {
        "browser": "navigate click type screenshot read_page close",
        "web": "search fetch",
        "memory": "store recall",
        "knowledge": "add_entity add_relation query",
        "schedule": "create list delete",
        "file": "write read",
    }
    specified = {f"{family}_{name}" for family, names in families.items() for name in names.split()}
    assert specified <= {tool.name for tool in tools_named(hand.manifest.tools, TOOLS)}
    assert list(hand.settings.values()) == ["true", "true", "20", "auto", "false"]


@pytest.mark.parametrize(
    "content",
    [
        b'\xef\xbb\xbf[settings]\r\nheadless = "False"\r\nmax_pages_per_task = "10"\r\n',
        "[settings]\nheadless = false\nmax_pages_per_task = 10\n".encode("utf-16"),
        'headless = "no"\nmax_pages_per_task = 10',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(home, content):
    write(home.hands / "browser.toml", content)
    policy = Config.load(home).policy("task")
    assert (policy.browser.headless, policy.max_pages) == (False, 10)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[agent.browser]\nproxy = “http://x”", "line 2.*curly quotes"),
        ('[agent.browser]\nexecutable_path = "C:\\temp\\new"', "line 2.*single quotes"),
        ("headless = True", "line 1.*lower case"),
        ("[settings\n", "line 1"),
        ("hedless = true", "unknown setting 'hedless'.*headless"),
        ("max_pages_per_task = 15", "must be 10 or 20 or 50"),
        ("[agent.browser]\nproxi = 'x'", "agent.browser.proxi: unknown name"),
        (b"a = 1\nb = '\xe9'", "line 2.*UTF-8"),
    ],
)
def test_a_bad_file_names_the_cause_and_is_left_alone(home, content, message):
    write(path := home.hands / "browser.toml", content)
    before = path.read_bytes()
    with pytest.raises(UserError, match=message):
        update_hand(home, "browser", active=True)
    assert path.read_bytes() == before


def test_a_change_keeps_foreign_keys(home):
    original = '# mine\napi_listen = "x"\n[approval]\nmode = 1\n[budget]\nmax_hourly_usd = 2\n'
    write(home.config_file, original)
    set_value(home, "sites.nike.com", "nike.example/shop")
    assert tomllib.loads(home.config_file.read_text()) == tomllib.loads(original) | {
        "sites": {"nike.com": "nike.example/shop"}
    }
    assert read_main_file(home).sites == {"nike.com": "https://nike.example/shop"}


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("approvals.max_per_purchse", "5", "config set approvals.max_per_purchase"),
        ("retention.dys", "5", "Did you mean retention.days"),
        ("approvals.max_per_day", "lots", "max_per_day"),
        ("timezone", "Mars/Base", "no time zone"),
        ("sites.shop", "not a url", "not a web address"),
    ],
)
def test_a_bad_value_is_not_written(home, key, value, message):
    with pytest.raises(UserError, match=message):
        set_value(home, key, value)
    assert not home.config_file.exists()


def test_a_misspelt_spending_cap_is_an_error_not_a_missing_cap(home):
    write(home.config_file, "[approvals]\nmax_purchase = 5")
    with pytest.raises(UserError, match="max_purchase"):
        read_main_file(home)


def test_a_second_hand_needs_no_python(command, tmp_path):
    folder = shutil.copytree(bundled("hands") / "browser", tmp_path / "mine")
    manifest = folder / "HAND.toml"
    manifest.write_text(manifest.read_text().replace('id = "browser"', 'id = "mine"'))
    command("hand", "install", folder)
    activated = command("hand", "activate", "mine", "--settings", "headless=false,default_wait=3")
    assert (activated["settings"]["headless"], activated["settings"]["default_wait"]) == ("false", "3")
    assert {hand["id"]: hand["active"] for hand in command("hand", "list")} == {"browser": False, "mine": True}


@pytest.mark.parametrize("entry", ["http//shop.example", "shop.*", "a.example b.example", "ftp://shop.example"])
def test_a_domain_that_could_match_nothing_is_refused(home, entry):
    set_value(
        home, "domains.deny", "a.example, *.b.example, https://c.example:8443/shop, ::1, [::1]:80, bücher.example"
    )
    with pytest.raises(UserError, match="is no host"):
        set_value(home, "domains.deny", entry)
