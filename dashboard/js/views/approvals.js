// The questions that wait, the ledger of past ones, and the controls that were called no payment.

import { get, path, post, remove } from "../api.js";
import { amountOf, approvalCard } from "../approval_card.js";
import { h } from "../dom.js";
import { sentence, shortUrl } from "../format.js";
import { more } from "../paging.js";
import { action, badge, empty, heading, section, toast, when } from "../parts.js";
import { refresh, region } from "../regions.js";

const LEDGER_ROWS = 50;
const PLACES = { chat: "the chat", cli: "the CLI", dashboard: "the dashboard", python: "Python", mcp: "an MCP client" };
const place = (channel) => PLACES[channel] ?? sentence(channel);

export function approvals() {
  const nothing = () =>
    empty("approvals", "Nothing waits for you", "Before money moves, the question appears here with the total.");
  return [
    heading("Approvals", "No money moves without your yes to that exact payment."),
    pendingApprovals(nothing),
    region(() => get("api/approvals/exemptions"), exemptions),
    ledger(),
  ];
}

/** Oldest first, so that a new question does not push the one being read aside. */
export function pendingApprovals(drawNone = () => null) {
  return region(
    async () => (await get("api/waiting")).filter(({ kind }) => ["approval", "under_way"].includes(kind)),
    (open) => (open.length ? open.map(({ approval }) => question(approval)) : drawNone()),
  );
}

/** Where the task's own answer follows, the outcome need not be told as well. */
export function question(approval, { tellsOutcome = true } = {}) {
  return approvalCard(approval, path`api/approvals/${approval.id}/screenshot`, async (verb, notAPayment) => {
    const query = notAPayment ? "?not_a_payment=true" : "";
    const answered = await post(path`api/approvals/${approval.id}/${verb}` + query);
    const tone = !answered.ok ? "bad" : verb === "reject" ? "plain" : "good";
    if (tellsOutcome) toast(answered.outcome ?? `It is ${answered.state}.`, tone);
  });
}

function exemptions(kept) {
  return kept.length > 0 && section("Not payments", h("ul.card.rows", kept.map(exemption)));
}

function exemption({ id, control, origin, path: page, target, channel, created_at }) {
  const about = [shortUrl(origin + page), target && `sent to ${shortUrl(target)}`, `answered in ${place(channel)}`];
  const withdraw = async () => {
    await remove(path`api/approvals/exemptions/${id}`);
    return "It will be asked about again.";
  };
  return h(
    "li",
    h(
      "div.row",
      h("div.grow", h("p.title", control), h("p.quiet", about.filter(Boolean).join(" · "))),
      h("div.end", when(created_at)),
      action("Withdraw", withdraw, { "data-key": `withdraw ${id}` }),
    ),
  );
}

const isUnsettled = ({ kind, state }) => kind === "payment" && state === "unknown";

function ledger() {
  let limit = LEDGER_ROWS;
  async function load() {
    const past = (await get("api/approvals?all=true")).filter((approval) => approval.state !== "pending");
    return { total: past.length, shown: past.filter((approval, index) => index < limit || isUnsettled(approval)) };
  }
  function showMore() {
    limit += LEDGER_ROWS;
    return refresh(element);
  }
  const element = region(load, ({ total, shown }) => [
    total > 0 && section("Ledger", h("ul.card.rows", shown.map(entry))),
    shown.length < total && more(`These are ${shown.length} of ${total}.`, showMore),
  ]);
  return element;
}

function entry(approval) {
  const what = approval.items.map((item) => `${item.quantity} × ${item.title}`).join(", ") || approval.control;
  const via = approval.channel && `answered in ${place(approval.channel)}`;
  const kind = approval.not_a_payment ? "Not a payment" : sentence(approval.kind);
  const isUnpaid = ["rejected", "expired", "stale", "failed"].includes(approval.state);
  const figure = h(isUnpaid ? "p.amount.unpaid" : "p.amount", amountOf(approval));
  const amount = approval.kind === "payment" ? figure : h("p.quiet", "No charge");
  const about = [kind, shortUrl(approval.origin), via].filter(Boolean).join(" · ");
  const link = { href: approval.task_id && `#/tasks/${approval.task_id}` };
  return h(
    "li",
    h(
      "a.row",
      link,
      badge(approval.state),
      h("div.grow", h("p.title", what), h("p.quiet", about), h("p.quiet", approval.outcome)),
      h("div.end", amount, when(approval.created_at)),
    ),
    isUnsettled(approval) && settling(approval),
  );
}

function settling({ id }) {
  const settle = (label, paid) =>
    action(label, async () => (await post(path`api/approvals/${id}/settle?paid=${paid}`)).outcome, {
      "data-key": `settle ${id} ${paid}`,
    });
  return h(
    "div.settling",
    h("p.quiet", "Look at your orders at the shop, then say how it ended."),
    settle("It was paid", true),
    settle("It was not paid", false),
  );
}
