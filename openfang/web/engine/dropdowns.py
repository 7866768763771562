"""Choosing an option of a select, or of a drop-down that a script draws, and checking that it was taken."""

from openfang.core.data import Json
from openfang.core.errors import ActionError
from openfang.web.engine.devices import Devices
from openfang.web.engine.targets import Element
from openfang.web.engine.text_entry import fill_text, replace_text


async def choose(devices: Devices, field: Element, option: str) -> None:
    kind = await devices.call(field, "fieldKind")
    if kind == "select":
        await devices.call(field, "selectOption", option)
    elif await devices.call(field, "hasDatalist"):  # the browser's own suggestions only type the text
        await fill_text(devices, field, option)
    elif kind == "dressed select":
        await _choose_in_hidden_select(devices, field, option)
    elif not await devices.call(field, "showsChoice", option):  # among several, a second click would take it back
        await _choose_from_list(devices, field, option, takes_text=kind == "text")


async def _choose_in_hidden_select(devices: Devices, select: Element, option: str) -> None:
    """Choose in a select that a script has dressed with a drop-down of its own.

    Most of those follow their select. One that does not, or that fetches its options, is worked like any other.
    """
    before = await devices.call(select, "heldChoices")
    if label := await devices.call(select, "selectIfListed", option):
        await devices.settle()
        if not await devices.call_unless_gone(select, "choiceMismatch", [label], before):
            return
    await _choose_from_list(devices, select, label or option, takes_text=False)


async def _choose_from_list(devices: Devices, field: Element, option: str, *, takes_text: bool) -> None:
    before = await devices.call(field, "heldChoices")
    await devices.call(field, "beginChoosing")
    if not takes_text:
        await _open(devices, field)
    try:
        found = await _find(devices, field, option)
        if not found["ref"]:
            raise ActionError(f"The options of {field} are links or buttons.", fix="Click it, and then the option.")
    except ActionError:
        if await devices.call_unless_gone(field, "showsOptions"):
            await devices.press("Escape")  # a failed action is not replayed, so the next must not need it
        raise
    await devices.click(field.part(found["ref"]))
    await devices.settle()
    if mismatch := await devices.call_unless_gone(field, "choiceMismatch", found["lines"], before):
        raise ActionError(f"The option was clicked, but {mismatch}.")


async def _open(devices: Devices, field: Element) -> None:
    if await devices.call(field, "isMenuOpen"):
        return
    if not (opener := await devices.call(field, "menuOpener")):
        raise ActionError(f"{field} is opened by a link or a button.", fix="Click that, and then the option.")
    await devices.click(field.part(opener))
    await devices.settle()


async def _find(devices: Devices, field: Element, option: str) -> Json:
    """Find an option through the list's search box, or in the whole list if the search does not know its label."""
    if ref := await devices.call(field, "menuSearchBox"):
        for words in dict.fromkeys([option, *option.split()[:1]]):
            await replace_text(devices, field.part(ref), words)
            await devices.settle()
            try:
                return dict(await devices.call(field, "menuOption", option))
            except ActionError as error:
                if error.kind != "not_found":
                    raise
        await replace_text(devices, field.part(ref), "")
        await devices.settle()
        await _open(devices, field)
    return dict(await devices.call(field, "menuOption", option))
