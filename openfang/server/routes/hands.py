"""The installed hands, and their settings."""

from fastapi import APIRouter

from openfang.core.data import Json
from openfang.core.errors import UserError
from openfang.host.config.hands import hand_folders, load_hand, update_hand
from openfang.host.tools.catalogue import spelled_out
from openfang.server.runtime import TheRuntime
from openfang.server.state import CallersShell

router = APIRouter(prefix="/api/hands", tags=["hands"])


@router.get("")
def hands(runtime: TheRuntime) -> list[Json]:
    return [hand(runtime, hand_id) for hand_id in sorted(hand_folders(runtime.services.home))]


@router.get("/{hand_id}")
def hand(runtime: TheRuntime, hand_id: str) -> Json:
    """`settings` holds the values, and `setting_definitions` what HAND.toml says of each.

    A hand that was never switched on or off is not `active`, but runs what it is asked to.
    """
    installed = load_hand(runtime.services.home, hand_id)
    definitions = [setting.model_dump() for setting in installed.manifest.settings]
    return installed.describe(spelled_out(installed.manifest.tools, runtime.services.toolkit.tools)) | {
        "switched_off": installed.choices.active is False,
        "setting_definitions": definitions,
    }


@router.post("/{hand_id}/activate")
def activate(runtime: TheRuntime, shell: CallersShell, hand_id: str) -> Json:
    load_hand(runtime.services.home, hand_id).require(shell.environ)
    update_hand(runtime.services.home, hand_id, active=True)
    return hand(runtime, hand_id)


@router.post("/{hand_id}/deactivate")
def deactivate(runtime: TheRuntime, hand_id: str) -> Json:
    update_hand(runtime.services.home, hand_id, active=False)
    return hand(runtime, hand_id)


@router.put("/{hand_id}/settings")
def change_settings(runtime: TheRuntime, hand_id: str, values: dict[str, bool | int | str]) -> Json:
    """Changes those that are given; an empty value restores the default. The browser's binary is not among them."""
    known = load_hand(runtime.services.home, hand_id).settings
    if unknown := values.keys() - known.keys():
        raise UserError(f"There is no setting {min(unknown)!r}.", fix=f"The settings are {', '.join(known)}.")
    update_hand(runtime.services.home, hand_id, values=values)
    return hand(runtime, hand_id)
