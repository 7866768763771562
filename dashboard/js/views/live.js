// The open pages as they look now. One that waits for a sign-in or a CAPTCHA can be taken over.

import { get, imageUrl, path, post } from "../api.js";
import { h, icon } from "../dom.js";
import { shortUrl } from "../format.js";
import { action, badge, empty, heading, note } from "../parts.js";
import { region } from "../regions.js";
import { remoteControl } from "../remote_control.js";

const FRAME_MS = { watching: 700, controlling: 150 };

export function live(chosen) {
  const screens = new Map(); // kept across redraws, so that the picture does not blink nor the keyboard close
  function draw(pages) {
    if (!pages.length) {
      return empty(
        "live",
        "No page is open",
        "While a task runs you can watch it here, and step in when a site asks for a person.",
      );
    }
    const page =
      pages.find((one) => [one.session, one.task?.id].includes(chosen)) ??
      pages.find((one) => one.waits_for) ??
      pages.find((one) => one.task?.status === "running") ??
      pages.at(-1);
    const key = `${page.session} ${page.waits_for}`;
    if (!screens.get(key)?.isConnected) screens.set(key, screen(page));
    return [
      pages.length > 1 && chooser(pages, page),
      page.waits_for && invitation(page),
      browserWindow(page, screens.get(key)),
    ];
  }
  return [heading("Live view"), region(() => get("api/live"), draw)];
}

function chooser(pages, current) {
  const tab = (page) => {
    const attributes = {
      href: `#/live/${encodeURIComponent(page.session)}`,
      "aria-current": page === current && "true",
    };
    return h("a.chip", attributes, page.task?.request ?? page.session);
  };
  return h("nav.chips", { "aria-label": "Open pages" }, pages.map(tab));
}

function invitation({ task, waits_for: need }) {
  function handBack() {
    location.hash = `#/tasks/${task.id}`;
    return post(path`api/tasks/${task.id}/resume`);
  }
  const title = need === "captcha" ? "Your turn: solve the challenge" : "Your turn: sign in or confirm";
  const how = "Click and type in the page below; Esc leaves it. Nothing is recorded, and the payment gate stays on.";
  const button = action("Hand back", handBack, { kind: "button.primary", "data-key": "hand back" });
  return h("div.card.call", icon("hand"), h("div", h("p.title", title), h("p.quiet", how)), button);
}

function browserWindow(page, view) {
  const answer = (accept) => () => post(path`api/live/input?session=${page.session}`, { kind: "dialog", accept });
  const answers = page.waits_for && h("div.tools", action("Dismiss", answer(false)), action("Accept", answer(true)));
  return h(
    "div.card.window",
    h(
      "div.address-bar",
      h("span.address", shortUrl(page.url)),
      page.task && h("a", { href: `#/tasks/${page.task.id}`, title: "Open the task" }, badge(page.task.status)),
    ),
    page.dialog !== null && h("div.page-dialog", note("wait", `The page asks: ${page.dialog}`), answers),
    view,
  );
}

function screen({ session, waits_for: need }) {
  const image = h("img", { alt: "The page as it looks now", draggable: "false" });
  const view = h("div.screen", need && remoteControl(image, path`api/live/input?session=${session}`), image);
  async function nextFrame() {
    if (!view.isConnected) return URL.revokeObjectURL(image.src);
    const url = !document.hidden && (await imageUrl(path`api/live/frame?session=${session}`).catch(() => null));
    if (url) {
      URL.revokeObjectURL(image.src);
      image.src = url;
    }
    setTimeout(nextFrame, need && url ? FRAME_MS.controlling : FRAME_MS.watching);
  }
  setTimeout(nextFrame);
  return view;
}
