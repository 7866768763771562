import shutil

import pytest

from openfang.core.errors import UserError
from openfang.host.config import Config
from openfang.host.config.hands import install_hand, update_hand
from openfang.host.config.main_file import set_value
from openfang.system.home import bundled

CAP = r"max_per_purchase under \[approvals\] in config.toml"
DENY = r"deny under \[domains\] in config.toml"
MODE = r"approval_mode under \[settings\] in hands/browser.toml"


def write(home, name, content):
    (home.root / name).parent.mkdir(parents=True, exist_ok=True)
    (home.root / name).write_text(content)


@pytest.mark.parametrize(
    ("name", "content", "right_place"),
    [
        ("config.toml", "max_per_purchase = 5", CAP),
        ("config.toml", "[approval]\nmax_per_purchase = 5", CAP),
        ("config.toml", "[Approvals]\nmax_per_purchase = 5", CAP),
        ("config.toml", "[limits.shop]\nMax-Per-Purchse = 5", CAP),
        ("config.toml", "[[rules]]\nmaxPerPurchase = 5", CAP),
        ("config.toml", '"approvals.max_per_purchase" = 5', CAP),
        ("config.toml", "[server]\napprovals.max_per_purchase = 5", CAP),
        ("config.toml", "[budget]\nspending_limit = 5", CAP),
        ("config.toml", "[sites]\ndeny = 'ads.example'", DENY),
        ("config.toml", "[browser]\nblocked_domains = ['ads.example']", DENY),
        ("config.toml", "allow = ['shop.example']", r"allow under \[domains\].*under \[files\]"),
        ("config.toml", "currency = 'EUR'", r"currency under \[approvals\]"),
        ("config.toml", "channels = ['dashboard']", r"channels under \[approvals\]"),
        ("config.toml", "[default_model]\nusd_per_day = 1", r"usd_per_day under \[budget\]"),
        ("config.toml", "[approvals]\napproval_mode = true", MODE),
        ("hands/browser.toml", "[settings]\nmax_per_purchase = 5", CAP),
        ("hands/browser.toml", "[domains]\ndeny = ['ads.example']", DENY),
        ("hands/browser.toml", "[agent]\napproval_mode = true", MODE),
    ],
)
def test_a_safety_key_in_the_wrong_place_is_refused(home, name, content, right_place):
    write(home, name, content)
    with pytest.raises(UserError, match=f"would have no effect.*{right_place}"):
        Config.load(home)


def test_the_commands_name_the_right_place_and_write_nothing(home):
    for key, right_place in {"budget.max_per_purchase": CAP, "sites.deny": DENY, "approval_mode": MODE}.items():
        with pytest.raises(UserError, match=right_place):
            set_value(home, key, "5")
    for key in ("max_per_purchase", "approvals.max_per_purchase"):
        with pytest.raises(UserError, match=CAP):
            update_hand(home, "browser", values={key: "5"})
    assert list(home.root.rglob("*.toml")) == []


def test_a_hand_cannot_carry_a_cap(home, tmp_path):
    manifest = shutil.copytree(bundled("hands") / "browser", tmp_path / "mine") / "HAND.toml"
    manifest.write_text(manifest.read_text() + "\n[approvals]\nmax_per_purchase = 5\n")
    with pytest.raises(UserError, match=CAP):
        install_hand(home, manifest.parent)


def test_keys_that_only_look_alike_are_left_alone(home):
    content = """
        concurrency = 4
        files.allow = ["~/in"]
        sites = {currency = "rates.example", denny = "dennys.example", "whitelist.example" = "whitelist.example"}
        budget = {max_daily_usd = 3, max_hourly_usd = 1}
        approval = {require_approval = ["shell_exec"], timeout_secs = 60}
        channels.irc = {channels = ["#shop"], allowed_users = ["jo"], allowlist = ["jo"]}
    """
    write(home, "config.toml", content)
    assert Config.load(home).file.files.allow == ("~/in",)
