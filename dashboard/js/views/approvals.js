// The questions that wait, and the ledger of past ones.

import { get, path, post } from "../api.js";
import { amountOf, approvalCard } from "../approval_card.js";
import { h } from "../dom.js";
import { sentence, shortUrl } from "../format.js";
import { badge, empty, heading, section, toast, when } from "../parts.js";
import { region } from "../regions.js";

const LEDGER_ROWS = 100;

export function approvals() {
  const nothing = () =>
    empty("approvals", "Nothing waits for you", "Before money moves, the question appears here with the total.");
  return [
    heading("Approvals", "No money moves without your yes to that exact payment."),
    pendingApprovals(nothing),
    region(() => get("api/approvals?all=true"), ledger),
  ];
}

/** Oldest first, so that a new question does not push the one being read aside. */
export function pendingApprovals(drawNone = () => null) {
  return region(
    () => get("api/approvals"),
    (pending) => (pending.length ? pending.toReversed().map(question) : drawNone()),
  );
}

export function question(approval) {
  return approvalCard(approval, path`api/approvals/${approval.id}/screenshot`, async (verb) => {
    const answered = await post(path`api/approvals/${approval.id}/${verb}`);
    toast(answered.outcome ?? `It is ${answered.state}.`, answered.ok ? "good" : "bad");
  });
}

function ledger(all) {
  const past = all.filter((approval) => approval.state !== "pending").slice(0, LEDGER_ROWS);
  return past.length > 0 && section("Ledger", h("ul.card.rows", past.map(entry)));
}

function entry(approval) {
  const what = approval.items.map((item) => `${item.quantity} × ${item.title}`).join(", ") || approval.control;
  const via = approval.channel && `answered in the ${approval.channel}`;
  const about = [sentence(approval.kind), shortUrl(approval.origin), via].filter(Boolean).join(" · ");
  const link = { href: approval.task_id && `#/tasks/${approval.task_id}` };
  return h(
    "li",
    h(
      "a.row",
      link,
      badge(approval.state),
      h("div.grow", h("p.title", what), h("p.quiet", about), h("p.quiet", approval.outcome)),
      h("div.end", h("p.amount", amountOf(approval)), when(approval.created_at)),
    ),
  );
}
