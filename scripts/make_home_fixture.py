"""Makes tests/fixtures/home-VERSION.zip, a small home with one of everything that a user can store, and its backup.

python -m scripts.make_home_fixture

Run it once for each release, and never again for an earlier one.
"""

import tempfile
import zipfile
from pathlib import Path

from openfang import __version__
from openfang.demo import DemoShop
from tests.support.cli import Cli
from tests.support.offline import OFFLINE
from tests.support.site import Response, Site

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
KEPT = (
    "*.toml",
    "hands/*.toml",
    "hands/*/HAND.toml",
    "workflows/*.toml",
    "vault.key",
    "data/vault.enc",
    "data/hand.db",
    "data/profiles/*/cookies.json",
)
DETAILS = "my info: Ada Example, ada@example.com, 1 Mill Lane, Springfield, 12345"
OWN_HAND = """
id = "notes"
name = "Notes"
tools = ["memory_store"]
settings = [{ key = "tone", label = "Tone", setting_type = "text" }]
agent.system_prompt = "You keep notes."
"""


def use_everything(cli, shop, site):
    cli.json("config", "set", "sites.harbour", shop.url)
    cli.json("config", "set", "approvals.max_per_day", "500")
    cli.json("hand", "activate", "browser", "--settings", "max_pages_per_task=50")
    cli.json("memory", "set", "browser", "shoe size", "10.5")
    cli.json("vault", "set", "shop", "--origin", "https://shop.example", stdin="made-up-password")
    cli.json("run", f"Open {site.add('/', Response('<h1>In</h1>', headers={'Set-Cookie': 'login=kept'}))}")
    cli.json("run", "Top 2 mechanical keyboards under $100 on Harbour")
    cli.json("workflow", "save", "keyboards")
    watch = cli.json(
        "cron", "create", "browser", "0 4 1 1 *", "Check the price of the blue mug on Harbour", "--when", "below $20"
    )
    cli.json("cron", "run", watch["id"])
    cli.json("cron", "disable", watch["id"])
    cli.json("chat", "browser", "-m", f"Buy the blue mug on Harbour with {DETAILS}", "-m", "yes", code=3)
    cli.json("chat", "browser", "-m", "yes")
    cli.json("keys", "set", "anthropic", stdin="made-up-key")
    (cli.folder / "HAND.toml").write_text(OWN_HAND)
    cli.json("hand", "install", cli.folder)
    cli.json("hand", "config", "notes", "--set", "tone=formal")
    cli.json("chat", "notes", "--session", "notes", "-m", "Remember that my favourite tea is Assam")
    cli.json("stop")
    cli.json("backup", FIXTURES / f"backup-{__version__}-locked.zip", env={"OPENFANG_BACKUP_PASSWORD": "phrase"})


with tempfile.TemporaryDirectory() as folder, DemoShop() as shop, Site() as site, Cli(Path(folder)) as cli:
    cli.env |= {
        **OFFLINE,
        "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
    }
    use_everything(cli, shop, site)
    with zipfile.ZipFile(FIXTURES / f"home-{__version__}.zip", "x", zipfile.ZIP_DEFLATED) as archive:
        for path in (path for pattern in KEPT for path in cli.home.root.glob(pattern)):
            archive.write(path, path.relative_to(cli.home.root))
