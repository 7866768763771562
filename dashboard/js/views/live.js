// The open pages as they look now. One that waits for a sign-in or a CAPTCHA can be taken over.

import { get, imageUrl, path, post } from "../api.js";
import { isInChat, needsAHand } from "../callouts.js";
import { h, icon } from "../dom.js";
import { shortUrl } from "../format.js";
import { action, badge, empty, heading, note } from "../parts.js";
import { refresh, region } from "../regions.js";
import { remoteControl } from "../remote_control.js";
import { standingOf } from "../standing.js";
import { hidingSecrets } from "../wording.js";

const FRAME_MS = { watching: 700, controlling: 150 };

export function live(chosen) {
  const screens = new Map(); // kept across redraws, so that the picture does not blink nor the keyboard close
  let reopening = null; // tried once for each time that the page is found closed
  async function load() {
    const [pages, waiting] = await Promise.all([get("api/live"), get("api/waiting")]);
    const open = await Promise.all(pages.map(withStanding));
    const closed = waiting
      .filter((item) => needsAHand(item) && !open.some((page) => page.task?.id === item.task.id))
      .map(({ kind, task }) => ({ session: null, task, waits_for: kind }));
    const page = choose([...open, ...closed], chosen);
    if (!page || page.session) reopening = null;
    else if (page.task.id === chosen) reopening ??= reopen(page.task.id);
    return { pages: [...open, ...closed], problem: reopening?.problem, isOpening: reopening !== null };
  }
  function reopen(id) {
    const attempt = { problem: null };
    post(path`api/live/reopen?task=${id}`)
      .catch((error) => (attempt.problem = error.message))
      .then(() => refresh());
    return attempt;
  }
  function closedPage(page, { problem, isOpening }) {
    const again = () => {
      reopening = null;
      location.hash = `#/live/${page.task.id}`;
    };
    if (isOpening && !problem) return h("p.card.working", { role: "status" }, h("span.spinner"), "Opening the page again…");
    const why = problem ?? "Its page was closed meanwhile. Taking over opens it again.";
    return h(
      "div.card.call",
      icon("hand"),
      h("div", h("p.title", hidingSecrets(page.task.request)), h("p.quiet", why)),
      problem && handBackButton(page.task, "button"),
      action(problem ? "Try again" : "Take over", again, { kind: "button.primary" }),
    );
  }
  function draw({ pages, ...state }) {
    if (!pages.length) {
      return empty(
        "live",
        "No page is open",
        "While a task runs you can watch it here, and step in when a site asks for a person.",
      );
    }
    const page = choose(pages, chosen);
    if (!page.session) return [pages.length > 1 && chooser(pages, page), closedPage(page, state)];
    const key = `${page.session} ${page.waits_for}`;
    if (!screens.get(key)?.isConnected) screens.set(key, screen(page));
    return [
      pages.length > 1 && chooser(pages, page),
      page.waits_for && invitation(page),
      browserWindow(page, screens.get(key)),
    ];
  }
  return [heading("Live view"), region(load, draw)];
}

async function withStanding(page) {
  const { task } = page;
  const approval = task?.approval && (await get(path`api/approvals/${task.approval}`));
  return { ...page, standing: task && standingOf({ ...task, approval }) };
}

function choose(pages, chosen) {
  return (
    pages.find((one) => [one.session, one.task?.id].includes(chosen)) ??
    pages.find((one) => one.waits_for) ??
    pages.find((one) => one.task?.status === "running") ??
    pages.at(-1)
  );
}

function chooser(pages, current) {
  const tab = (page) => {
    const attributes = {
      href: `#/live/${encodeURIComponent(page.waits_for ? page.task.id : page.session)}`,
      "aria-current": page === current && "true",
    };
    return h(
      "a.chip",
      attributes,
      page.waits_for && h("span.needs-you", "Needs you: "),
      page.task ? hidingSecrets(page.task.request) : shortUrl(page.url),
    );
  };
  return h("nav.chips", { "aria-label": "Open pages" }, pages.map(tab));
}

function handBackButton(task, kind) {
  function handBack() {
    location.hash = isInChat({ task }) ? `#/chat/${task.chat}` : `#/tasks/${task.id}`;
    return post(path`api/tasks/${task.id}/resume`);
  }
  return action("Hand back", handBack, { kind, "data-key": `hand back ${task.id}` });
}

function invitation({ task, waits_for: need }) {
  const title = need === "captcha" ? "Your turn: solve the challenge" : "Your turn: sign in or confirm";
  const use = matchMedia("(pointer: coarse)").matches
    ? "Tap and type. Swipe to scroll, hold to drag."
    : "Click and type in the page below; Esc leaves it.";
  const how = `${use} Nothing is recorded, and the payment gate stays on.`;
  const button = handBackButton(task, "button.primary");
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
      zoomButton(view),
      page.task && h("a", { href: `#/tasks/${page.task.id}`, title: "Open the task" }, badge(page.standing)),
    ),
    page.dialog !== null && h("div.page-dialog", note("wait", `The page asks: ${page.dialog}`), answers),
    view,
  );
}

function zoomButton(view) {
  const isZoomed = () => `${view.classList.contains("zoomed")}`;
  const onclick = () => {
    view.classList.toggle("zoomed");
    button.ariaPressed = isZoomed();
  };
  const button = h("button.button.zoom", { onclick, "aria-pressed": isZoomed(), "data-key": "zoom" }, "Zoom");
  return button;
}

function screen({ session, waits_for: need }) {
  const image = h("img", { alt: "The page as it looks now", draggable: "false" });
  const frame = h("div.frame", { tabindex: 0, role: "group", "aria-label": "The page" }, image);
  const view = h("div.screen", need && remoteControl(image, path`api/live/input?session=${session}`, need), frame);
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
