// Signs in, draws the navigation, and shows the view that the address names.

import { get, hand, isSignedIn, listen, path, signIn } from "./api.js";
import { holdYeses } from "./approval_card.js";
import { callouts, isInChat, needsAHand } from "./callouts.js";
import { fill, h, icon } from "./dom.js";
import { fromNow, number, sentence, setZone } from "./format.js";
import { toast } from "./parts.js";
import { refresh, refreshSoon, region } from "./regions.js";
import { approvals } from "./views/approvals.js";
import { chat } from "./views/chat.js";
import { graph } from "./views/graph.js";
import { inbox } from "./views/inbox.js";
import { live } from "./views/live.js";
import { memory } from "./views/memory.js";
import { overview } from "./views/overview.js";
import { prices } from "./views/prices.js";
import { schedules } from "./views/schedules.js";
import { settings } from "./views/settings.js";
import { task } from "./views/task.js";
import { tasks } from "./views/tasks.js";
import { workflows } from "./views/workflows.js";

const VIEWS = {
  overview,
  chat,
  approvals,
  tasks: (id) => (id ? task(id) : tasks()),
  live,
  inbox,
  workflows,
  schedules,
  prices,
  graph,
  memory,
  settings,
};
const THEME = "openfang.theme";
const COUNTERS_MS = 3000;
const QUIET_CHANGES_MS = 15_000; // a new schedule or an expiry sends no event

const [shell, nav, main, connection] = ["shell", "nav", "main", "connection"].map((id) => document.getElementById(id));
const bar = h("aside.callouts", { "aria-label": "Waiting for you", "aria-live": "polite" });
const handName = document.title;
const page = document.documentElement;

function route() {
  const [, name, ...rest] = location.hash.split("/");
  return Object.hasOwn(VIEWS, name) ? [name, decodeURIComponent(rest.join("/"))] : ["overview", ""];
}

function show() {
  const [name, argument] = route();
  fill(main, bar, VIEWS[name](argument));
  refresh(nav);
  refresh(bar);
}

const loadWaiting = () => get("api/waiting");

/** The view on which something that waits is dealt with. */
function viewOf(item) {
  if (item.approval) return "approvals";
  return needsAHand(item) ? "live" : isInChat(item) ? "chat" : "tasks";
}

async function loadNavigation() {
  const [all, news] = await Promise.all([loadWaiting(), get("api/inbox/status")]);
  const views = all.filter((item) => item.kind !== "under_way").map(viewOf);
  return {
    current: route()[0],
    total: views.length,
    waiting: Object.fromEntries(views.map((view) => [view, views.filter((other) => other === view).length])),
    unread: news.unread,
  };
}

function drawNavigation({ current, total, waiting, unread }) {
  document.title = `${total ? `(${total}) ` : ""}${sentence(current)} · ${handName}`;
  queueMicrotask(() => {
    const link = nav.querySelector("[aria-current]");
    nav.scrollLeft = link.offsetLeft - nav.offsetLeft - (nav.clientWidth - link.clientWidth) / 2;
  });
  return Object.keys(VIEWS).map((name) =>
    h(
      "a",
      { href: `#/${name}`, "aria-current": name === current && "page" },
      icon(name),
      sentence(name),
      waiting[name] > 0 && h("span.pip", `${waiting[name]}`, h("span.unseen", " waiting")),
      name === "inbox" && unread > 0 && h("span.pip.unread", number(unread), h("span.unseen", " unread")),
    ),
  );
}

function onEvent(event) {
  if (event.type.endsWith("connected")) {
    connection.dataset.state = event.type;
    connection.textContent = event.type === "connected" ? "Connected" : "Reconnecting…";
  }
  if (event.type !== "text" && !document.hidden) refreshSoon();
  else if (["approval", "result"].includes(event.type)) refresh(nav); // the tab's title counts what waits
}

const loadZone = () => get("api/timezone").then(({ timezone }) => setZone(timezone), () => {});

async function startSignedIn() {
  await loadZone();
  shell.classList.add("signed-in");
  region(loadNavigation, drawNavigation, { element: nav });
  region(async () => [await loadWaiting(), route()], ([waiting, place]) => callouts(waiting, place), { element: bar });
  new ResizeObserver(() => holdYeses(main)).observe(bar); // it moves what is below it
  show();
  listen(onEvent);
  document.addEventListener("visibilitychange", refreshSoon);
  setInterval(() => {
    for (const time of main.querySelectorAll("time")) time.textContent = fromNow(time.dateTime);
    if (!document.hidden) refresh();
  }, QUIET_CHANGES_MS);
}

async function updatePublicCounters() {
  const counters = await get(path`api/hands/${hand}/metrics`).catch(() => ({}));
  for (const [name, value] of Object.entries(counters)) {
    main.querySelector(`[data-counter="${CSS.escape(name)}"] dd`)?.replaceChildren(number(value));
  }
}

async function useTicket() {
  const ticket = location.hash.match(/^#ticket=(.*)/)?.[1];
  if (!ticket) return;
  history.replaceState(null, "", location.pathname);
  await signIn(ticket).catch((error) => isSignedIn() || toast(error.message, "bad"));
}

page.dataset.theme = localStorage.getItem(THEME) ?? "";
document.getElementById("theme").addEventListener("click", () => {
  const isDark = page.dataset.theme
    ? page.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem(THEME, (page.dataset.theme = isDark ? "light" : "dark"));
});

addEventListener("hashchange", () => {
  if (location.hash.startsWith("#ticket=")) return location.reload();
  if (!isSignedIn()) return;
  main.focus({ preventScroll: true });
  show();
  scrollTo(0, 0);
});

await useTicket();
if (isSignedIn()) startSignedIn();
else setInterval(updatePublicCounters, COUNTERS_MS);
