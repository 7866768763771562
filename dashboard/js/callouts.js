// The bar over every view that calls out what waits for the user.

import { amountOf } from "./approval_card.js";
import { h, icon } from "./dom.js";
import { shortUrl } from "./format.js";
import { hidingSecrets } from "./wording.js";

const SHOWN = 2;

/**
 * @typedef {object} Waiting
 * @property {string} kind
 * @property {{ id: string, chat: string | null, request: string } | null} task
 * @property {{ kind: string, origin: string } | null} approval
 */

/** @param {Waiting} item */
export const needsAHand = ({ kind }) => kind === "login" || kind === "captcha";

/** @param {Waiting} item */
export const isInChat = ({ task }) => /^dashboard(-|$)/.test(task?.chat ?? "");

/**
 * Whether this view shows the thing itself.
 * @param {Waiting} item
 * @param {string[]} place the view, and what it is about
 */
function isShownIn(item, [view, argument]) {
  if (item.kind === "unknown_payment") return view === "approvals";
  if (view === "overview" || view === "approvals") return item.approval !== null;
  if (view === "live") return needsAHand(item);
  return (view === "chat" && argument === item.task?.chat) || (view === "tasks" && argument === item.task?.id);
}

/**
 * @param {Waiting} item
 * @returns {[title: string, verb: string, address: string]}
 */
function describe(item) {
  const { kind, task, approval } = item;
  const home = isInChat(item) ? `#/chat/${task?.chat}` : task ? `#/tasks/${task.id}` : "#/approvals";
  if (kind === "captcha") return ["A site asks for a CAPTCHA", "Take over", `#/live/${task?.id}`];
  if (kind === "login") return ["A site asks you to sign in", "Take over", `#/live/${task?.id}`];
  if (!approval) return ["A task has a question for you", "Answer it", home];
  const amount = amountOf(approval);
  const payment = amount ? `A payment of ${amount}` : "A payment";
  const what = { checkout: "A checkout", submit: "A form" }[approval.kind] ?? payment;
  if (kind === "unknown_payment") return [`${what} may have gone through`, "Settle it", "#/approvals"];
  return kind === "under_way" ? [`${what} is under way`, "Follow it", home] : [`${what} needs your yes`, "Review", home];
}

/** @param {Waiting} item */
function callout(item) {
  const [title, verb, href] = describe(item);
  const about = item.task ? hidingSecrets(item.task.request) : shortUrl(item.approval?.origin);
  const isBusy = item.kind === "under_way";
  return h(
    `a.callout.${isBusy ? "busy" : "wait"}`,
    { href },
    isBusy ? h("span.spinner") : icon("warning"),
    h("span.grow", h("span.title", title), h("span.quiet.address", about)),
    h("span.verb", verb),
  );
}

/**
 * @param {Waiting[]} waiting
 * @param {string[]} place
 */
export function callouts(waiting, place) {
  const all = waiting.filter((item) => !isShownIn(item, place)).map(callout);
  if (all.length <= SHOWN) return all;
  const [first, ...rest] = all;
  return [first, h("details", { "data-key": "callouts" }, h("summary", `${rest.length} more wait for you`), rest)];
}
