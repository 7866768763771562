// A conversation. The box at its foot always starts a task; a question is answered where it is asked.

import { get, getList, path, post } from "../api.js";
import { amountOf } from "../approval_card.js";
import { fill, h, icon } from "../dom.js";
import { sentence, shortUrl } from "../format.js";
import { startTask } from "../new_task.js";
import { more } from "../paging.js";
import { badge, form, heading, picture, when } from "../parts.js";
import { refresh, region } from "../regions.js";
import { cancelButton, preface, reply, said, warningNotes } from "../reply.js";
import { standingOf } from "../standing.js";
import { hidingSecrets, plain } from "../wording.js";

const TURNS = 20;
const NEAR_THE_END = 160; // pixels
const MARGIN = 12;
const TITLE_CHARS = 60;
const EXAMPLES = [
  "Find the cheapest USB-C cable on shop.example",
  "Tell me when the studio headphones drop below $200",
  "Remember that my shoe size is 42",
];
/** @type {Record<string, string>} */
const HINTS = {
  running: "A task is running. A new one starts beside it, in a conversation of its own.",
  paying: "A payment is under way. A new task starts beside it, in a conversation of its own.",
  needs_human: "Answer above. This box starts a new task, in a conversation of its own.",
};

/** @type {Map<string, string>} what was typed and not sent, by conversation */
const drafts = new Map();

/**
 * @typedef {{ kind: string, state: string, origin: string }} Approval
 * @typedef {{ from_user: boolean, text: string, approval: Approval | null }} Remark
 * @typedef {object} Turn
 * @property {string} id
 * @property {string} request
 * @property {string} created_at
 * @property {Remark[]} remarks
 * @property {string} status
 * @property {string | null} needHuman
 * @property {Approval | null} approval
 * @property {string} answer
 * @property {string[]} warnings
 * @property {number | null} screenshot_step
 * @property {string | null} doing
 */

/** @param {string} name a conversation's, "new", or none for the latest */
export function chat(name) {
  if (!name) return region(listed, goToLatest);
  const follows = name === "new" ? null : name;
  const box = composer(follows);
  const tools = [
    region(listed, (/** @type {Listed[]} */ all) => chooser(all, name)),
    follows && h("a.button.begin", { href: "#/chat/new", "aria-label": "New conversation" }, icon("new"), h("span", "New conversation")),
  ];
  const body = follows ? transcript(follows, box.follow) : welcome(box.suggest);
  return h("div.chat", heading("Chat", null, tools), body, box.element);
}

/** @typedef {{ name: string, last_message: string }} Listed */

/** Less their times, so that a task's steps do not redraw a list that is being chosen from. */
async function listed() {
  /** @type {Listed[]} */
  const all = await get("api/conversations");
  return all.map(({ name, last_message }) => ({ name, last_message }));
}

/** @param {Listed[]} all */
function goToLatest([latest]) {
  if (/^#\/chat\/?$/.test(location.hash)) location.replace(`#/chat/${latest?.name ?? "new"}`);
}

/**
 * @param {Listed[]} all
 * @param {string} current
 */
function chooser(all, current) {
  if (all.every(({ name }) => name === current)) return null;
  /** @param {Listed} one */
  function option({ name, last_message: message }) {
    const text = hidingSecrets(message);
    const title = text.length > TITLE_CHARS ? `${text.slice(0, TITLE_CHARS - 1)}…` : text;
    return h("option", { value: name, selected: name === current }, title);
  }
  const isNew = !all.some(({ name }) => name === current);
  const select = h(
    "select.conversations",
    { "aria-label": "Conversation", "data-key": "conversations", onchange: () => (location.hash = `#/chat/${select.value}`) },
    isNew && h("option", { value: current }, "Earlier conversations"),
    all.map(option),
  );
  return select;
}

/** @param {(text: string) => void} suggest */
function welcome(suggest) {
  return h(
    "div.empty.welcome",
    icon("chat"),
    h("h2", "What shall I do in the browser?"),
    h("p", "I ask before I pay, and you can follow up on any answer."),
    h("div.examples", EXAMPLES.map((text) => h("button.button", { type: "button", onclick: () => suggest(text) }, text))),
  );
}

/**
 * @param {string} name
 * @param {(last: Turn | undefined) => void} onChange
 */
function transcript(name, onChange) {
  let limit = TURNS;
  let drawn = { latest: "", turns: 0 };
  /** The end, or the beginning of a reply that is too long to be seen whole. */
  function showLatest() {
    const start = [...element.querySelectorAll(".turn > .card")].at(-1);
    element.scrollTop = start instanceof HTMLElement ? start.offsetTop - MARGIN : element.scrollHeight;
  }
  function showEarlier() {
    limit += TURNS;
    return refresh(element);
  }
  /** @param {{ rows: Turn[], hasMore: boolean }} page */
  function draw({ rows, hasMore }) {
    const [last] = rows;
    const fromTheEnd = element.scrollHeight - element.scrollTop;
    const latest = `${last?.id} ${last?.status} ${last?.remarks.length}`;
    if (latest !== drawn.latest || fromTheEnd - element.clientHeight < NEAR_THE_END) queueMicrotask(showLatest);
    else if (rows.length > drawn.turns) queueMicrotask(() => (element.scrollTop = element.scrollHeight - fromTheEnd));
    drawn = { latest, turns: rows.length };
    onChange(last);
    if (!last) return h("p.empty", "Nothing has been said here yet.");
    return [hasMore && more(`These are the latest ${rows.length} requests.`, showEarlier), rows.toReversed().map(turn)];
  }
  /** @type {HTMLElement} */
  const element = region(() => getList(path`api/conversations/${name}?limit=${limit}`), draw, {
    element: h("div.region.transcript", { tabindex: 0, role: "group", "aria-label": "Messages" }),
  });
  return element;
}

/** @param {string} text */
const mine = (text) => h("p.mine", h("span.unseen", "You: "), hidingSecrets(text));

/** @param {Turn} task */
function turn(task) {
  const standing = standingOf(task);
  const doing = plain(task.doing ?? "Working").replace(/\.*$/, "…");
  return h(
    "article.turn",
    mine(task.request),
    task.remarks.map(remark),
    task.status === "running" ? h("p.card.working", { role: "status" }, h("span.spinner"), doing) : reply(task),
    task.screenshot_step &&
      task.needHuman !== "payment" &&
      picture(path`api/tasks/${task.id}/steps/${task.screenshot_step}/picture`, "The task's last screenshot"),
    warningNotes(task.warnings, task.answer),
    h(
      "footer",
      badge(standing),
      when(task.created_at),
      h("a", { href: `#/tasks/${task.id}` }, "Steps"),
      standing === "running" && h("a", { href: `#/live/${task.id}` }, "Watch"),
      ["running", "needs_human"].includes(standing) && cancelButton(task.id),
    ),
  );
}

/** @param {Remark} one */
function remark({ from_user: isMine, text, approval }) {
  if (!approval) return isMine ? mine(text) : h("div.card.answer", said(text));
  const what = [sentence(approval.kind), amountOf(approval), shortUrl(approval.origin)].filter(Boolean).join(" · ");
  return [preface(text), h("p.answered", icon("approvals"), h("span", what), badge(approval.state))];
}

/** @param {string | null} follows */
function composer(follows) {
  const key = follows ?? "new";
  /** @type {string | null} */
  let runningId = null;
  const send = h("button.button.primary", "Send");
  const steer = h("button.button", { name: "to", value: "running", hidden: true }, "Add to this task");
  const hint = h("p.quiet", { id: "composer-hint" });
  /** @type {HTMLTextAreaElement} */
  const field = h("textarea", {
    name: "text",
    rows: 1,
    required: true,
    enterkeyhint: "send",
    "aria-label": "A new task",
    "aria-describedby": hint.id,
    placeholder: "Ask for something",
    oninput: () => drafts.set(key, field.value),
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (field.value.trim()) element.requestSubmit(send);
    },
  });
  /** @param {string} text */
  function write(text) {
    field.value = text;
    drafts.set(key, text);
    field.focus({ preventScroll: true });
  }
  /** @param {{ text: string, to?: string }} values */
  async function submit({ text, to }) {
    const typed = field.value;
    const told = await (to ? post(path`api/tasks/${runningId}/steer`, { text }) : startTask(text, follows));
    write(field.value.startsWith(typed) ? field.value.slice(typed.length) : field.value);
    return told;
  }
  /** @param {Turn | undefined} last */
  function follow(last) {
    const standing = last ? standingOf(last) : "";
    runningId = last?.status === "running" ? last.id : null;
    steer.hidden = !runningId;
    hint.textContent = HINTS[standing] ?? "";
    fill(send, hint.textContent ? "New task" : "Send");
    field.placeholder = hint.textContent ? "Ask for something else" : "Ask, or follow up";
  }
  /** @type {HTMLFormElement} */
  const element = form("composer", submit, hint, h("div.card", field, h("div.tools", steer, send)));
  field.value = drafts.get(key) ?? "";
  if (matchMedia("(pointer: fine)").matches) queueMicrotask(() => field.focus({ preventScroll: true }));
  return { element, follow, suggest: write };
}
