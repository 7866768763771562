// What a task says, and the ways to answer it. Each answer goes to this task and no other.

import { path, post } from "./api.js";
import { h } from "./dom.js";
import { markdown } from "./markdown.js";
import { action, form, input, note } from "./parts.js";
import { question } from "./views/approvals.js";
import { beforeApproval, plain, says, withoutCommands } from "./wording.js";

const AT_A_LIMIT = ["max_steps", "timeout", "stuck"];
const YES_OR_NO = /\s*\(yes\/no\)$/;

/**
 * @typedef {object} Stopped
 * @property {string} id
 * @property {string} status
 * @property {string | null} [needHuman]
 * @property {object | null} approval
 * @property {string} answer
 */

/** @param {string} text */
export const said = (text) => markdown(withoutCommands(text).replace(YES_OR_NO, ""));

/** @param {string} asked */
export function preface(asked) {
  const text = beforeApproval(asked);
  return text && h("div.card.answer", said(text));
}

/** @param {Stopped} task */
export function reply(task) {
  if (task.needHuman === "payment" && task.approval) {
    return [preface(task.answer), question(task.approval, { tellsOutcome: false })];
  }
  return h(`div.card.answer${task.status === "needs_human" ? ".asks" : ""}`, said(task.answer), waysOn(task));
}

/**
 * Each once, and none that the answer holds.
 * @param {string[]} messages
 * @param {string} answer
 */
export const warningNotes = (messages, answer) =>
  [...new Set(messages)].filter((message) => !says(answer, message)).map((message) => note("wait", plain(message)));

/**
 * @param {string} id
 * @param {string} [label]
 */
export const cancelButton = (id, label = "Cancel task") =>
  action(label, () => post(path`api/tasks/${id}/cancel`), { kind: "button.danger", "data-key": `cancel ${id}` });

/** @param {Stopped} task */
function waysOn({ id, status, needHuman, answer }) {
  /** @param {{ text: string }} body */
  const send = (body) => post(path`api/tasks/${id}/answer`, body);
  /** @param {string} label */
  const field = (label) => input("text", label, { "data-key": `answer ${id}`, "data-draft": true });
  const takeOver = h("a.button.primary", { href: `#/live/${id}` }, "Take over");
  if (AT_A_LIMIT.includes(status)) {
    return h("p", action("Continue", () => post(path`api/tasks/${id}/resume`), { "data-key": `resume ${id}` }));
  }
  if (needHuman === "captcha") return h("p", takeOver);
  if (needHuman === "login") {
    return [h("p", takeOver), form("inline", send, field("Or a code that you were sent"), h("button.button", "Send"))];
  }
  if (needHuman !== "question") return null;
  if (!YES_OR_NO.test(answer)) return form("inline", send, field("Your answer"), h("button.button.primary", "Answer"));
  return h("div.inline", ["No", "Yes"].map((text) => action(text, () => send({ text }), { "data-key": `${text} ${id}` })));
}
