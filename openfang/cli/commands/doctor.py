"""openfang doctor"""

import asyncio
import shutil
from collections.abc import Awaitable, Callable

from openfang.cli.output import show
from openfang.cli.parser import Args, Parser
from openfang.cli.trial_task import run_trial_task
from openfang.client import Client, Failed
from openfang.core.data import Json, new_id
from openfang.core.errors import OpenFangError
from openfang.host.config import Config
from openfang.host.config.spending_caps import describe_cap
from openfang.host.models.choice import BUILTIN, choose_model
from openfang.host.schedule.notices import sending
from openfang.host.store import Store
from openfang.host.vault.vault import Vault
from openfang.system.home import Home
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.locate import find_browser
from openfang.web.engine.profiles import Profile
from openfang.web.engine.sandbox import why_unsandboxed
from openfang.web.engine.snap import snap_of


def doctor_command(parser: Parser) -> None:
    parser.runs(_doctor)


def _doctor(args: Args) -> int:
    checks = asyncio.run(_run_checks(Home.from_environment()))
    error = " ".join(check["detail"] for check in checks if not check["ok"]) or None
    lines = [f"{'ok  ' if check['ok'] else 'FAIL'}  {check['name']:<9}{check['detail']}" for check in checks]
    text = "\n".join(line.replace("\n", "\n" + " " * 15) for line in lines)
    show(args, {"ok": not error, "error": error, "checks": checks}, text)
    return 1 if error else 0


async def _run_checks(home: Home) -> list[Json]:
    checks: dict[str, Callable[[Home], Awaitable[str]]] = {
        "config": _config,
        "database": _database,
        "daemon": _daemon,
        "browser": _browser,
        "model": _model,
        "notify": _notify,
        "vault": _vault,
    }
    results = []
    for name, check in checks.items():
        try:
            results.append({"name": name, "ok": True, "detail": await check(home)})
        except (OpenFangError, Failed, OSError) as error:
            results.append({"name": name, "ok": False, "detail": str(error)})
            if name == "config":  # the others would only repeat it
                break
    return results


async def _config(home: Home) -> str:
    config = Config.load(home)
    caps = [describe_cap(f"approvals.{name}", cap) for name, cap in config.file.approvals.caps.items()]
    return "\n".join([f"{config.hand.manifest.name}, in {home.root}", *caps])


async def _database(home: Home) -> str:
    store = await Store.open(Config.load(home).shell.environ.get("OPENFANG_DATABASE_URL"), home)
    await store.close()
    return store.database.url.render_as_string()


async def _daemon(_home: Home) -> str:
    client = Client()
    return f"running on port {client.port}" if client.is_running() else f"starts on demand, on port {client.port}"


async def _browser(home: Home) -> str:
    options, browsers = Config.load(home).browser, Browsers(home)
    path = find_browser(options.executable_path)
    trial_profile = Profile(home, f"doctor-{new_id()}")
    home.make_private()
    try:
        await browsers.open_tab(trial_profile.name, options)
    finally:
        await browsers.close()
        trial_profile.delete()
    sandbox = f"off: {reason}" if (reason := why_unsandboxed(options)) else "on"
    snap = snap_of(path)
    where = f"\nIt is a snap, so its profiles are in {snap.folder}" if snap and not snap.can_reach(home.root) else ""
    return f"{path} starts, with its sandbox {sandbox}{where}"


async def _vault(home: Home) -> str:
    """Check the vault. A locked one passes, since most tasks need nothing from it."""
    vault = Vault(home)
    entries = await asyncio.to_thread(vault.entries)
    if vault.why_locked:
        return f"locked, so tasks run without secrets and stored keys\n{vault.why_locked}"
    for secret in vault.secrets().values():
        if secret.command and not shutil.which(program := secret.command.words[0]):
            raise OpenFangError(f"The entry {secret.name!r} runs {program}, which is gone.", fix="Set it again.")
    return f"opens, and holds {len(entries)}" if entries else "holds no secret"


async def _notify(home: Home) -> str:
    urls = Config.load(home).file.notify.urls
    for url in urls:
        await asyncio.to_thread(sending.check, url)
    if not urls:
        return "to the inbox only; set notify.urls for more"
    return f"{len(urls)} in notify.urls, and the inbox; `openfang notify test` sends one"


async def _model(home: Home) -> str:
    config = Config.load(home)
    choice = await choose_model(config)
    if choice.name == BUILTIN:
        return f"the built-in planner ({choice.reason}); for a real one, run `openfang keys set PROVIDER`"
    usage = (await run_trial_task(home)).usage
    cost = f", for ${usage.cost_usd:.4f}" if usage.cost_usd else ""
    return f"{choice.name} ({choice.reason}) did a small task in {usage.model_calls} turns{cost}"
