"""The share of the visible controls in Chromium's accessibility tree that have a ref in `read --full`.

python bench/engine/reach.py PAGES_DIR [URL ...]
"""

import asyncio
import re
import sys
import tempfile
import threading
from pathlib import Path

from pages import Site

from openfang.core.actions import Navigate, Target
from openfang.core.policy import BrowserOptions
from openfang.system.home import Home
from openfang.web.engine.browsers import Browsers
from openfang.web.engine.frames import Frame
from openfang.web.engine.tab import Tab

OPTIONS = BrowserOptions(args=("--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",))
CONTROLS = {
    *("button", "checkbox", "combobox", "link", "listbox", "menuitem", "menuitemcheckbox", "menuitemradio", "option"),
    *("radio", "searchbox", "slider", "spinbutton", "switch", "tab", "textbox", "treeitem", "DisclosureTriangle"),
}
# "Visible" is Chromium's word, not ours: it has a box, is not transparent, and is no part of a built-in widget.
REF_IF_VISIBLE = """function () {
  const box = this.getBoundingClientRect();
  const visible = box.width && box.height && this.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const isOwn = this.getRootNode() === document && !this.matches("option");
  return visible && isOwn ? openfang({ name: "refOf", args: [this], firstNumber: 0 }) : "";
}"""


async def visible_controls(frame: Frame) -> dict[str, str]:
    """Their descriptions, by ref."""
    controls = {}
    for node in (await frame.send("Accessibility.getFullAXTree", {}))["nodes"]:
        if node["ignored"] or node["role"]["value"] not in CONTROLS:
            continue
        where = {"backendNodeId": node["backendDOMNodeId"], "executionContextId": frame.world["id"]}
        element = (await frame.send("DOM.resolveNode", where))["object"]["objectId"]
        call = {"objectId": element, "functionDeclaration": REF_IF_VISIBLE, "awaitPromise": True}
        reply = (await frame.send("Runtime.callFunctionOn", call))["result"]["value"]
        if ref := re.search(r"e\d+", reply):
            controls[ref[0]] = f"{node['role']['value']} {node.get('name', {}).get('value', '')[:30]!r}"
    return controls


async def measure(tab: Tab, url: str) -> tuple[int, int]:
    await tab.perform(Navigate(url=url), None)
    reached = set(re.findall(r"\[ref=(e\d+)\]", await tab.observe(full=True)))
    controls = await visible_controls((await tab.resolve(Target(css="html"))).frame)
    missed = [description for ref, description in controls.items() if ref not in reached]
    print(f"{url.rpartition('/')[2] or url}: {len(controls) - len(missed)} of {len(controls)}", *missed[:5], sep="; ")
    return len(controls) - len(missed), len(controls)


async def main(folder: str, *more_urls: str) -> None:
    pages = {path.name: path.read_bytes() for path in sorted(Path(folder).glob("*.html"))}
    with Site(pages) as site, tempfile.TemporaryDirectory() as home:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        browsers = Browsers(Home(Path(home)))
        try:
            tab = await browsers.open_tab(None, OPTIONS)
            counts = [await measure(tab, url) for url in (*(f"{site.url}/page/{name}" for name in pages), *more_urls)]
        finally:
            await browsers.close()
            site.shutdown()
    reached, total = map(sum, zip(*counts, strict=True))
    print(f"{reached} of {total}: {reached / total:.1%}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
