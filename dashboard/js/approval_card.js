// One approval: what would be bought, where and for how much, and the answers.

import { h } from "./dom.js";
import { money, shortUrl } from "./format.js";
import { action, badge, facts, note, picture, when } from "./parts.js";
import { isUnderWay } from "./standing.js";

const TITLES = { checkout: "Go to checkout?", payment: "Pay for this order?", submit: "Send this form?" };
const UNDER_WAY = { checkout: "Going to checkout…", payment: "Paying…", submit: "Sending the form…" };
const PAST = { checkout: "Checkout", payment: "Payment", submit: "Form" };
const READING_MS = 800; // a click that was on its way to something else must not land on a new question

export function amountOf(approval) {
  const amount = approval.total ?? (approval.kind === "checkout" ? approval.subtotal : null);
  return amount && money(amount, approval.currency);
}

/** `answer` is called with "approve" or "reject", and then true if the answer is "not a payment". */
export function approvalCard(approval, screenshotPath, answer) {
  const isPending = approval.state === "pending";
  const title = (isUnderWay(approval) ? UNDER_WAY : isPending ? TITLES : PAST)[approval.kind];
  const site = h("p.site", approval.origin.replace("https://", ""));
  return h(
    "article.card.approval",
    { "data-state": approval.state },
    h(
      "div.order",
      h("header", h("div", h("h2", title), site), badge(approval.state)),
      receipt(approval),
      isPending && approval.warnings.map((warning) => note("wait", warning)),
      isPending ? answers(approval, answer) : outcome(approval),
    ),
    h(
      "div.evidence",
      approval.screenshot && picture(screenshotPath, `The page at ${shortUrl(approval.url)} when it asked`),
      facts("small-print", {
        [isPending ? "A yes presses" : "Button"]: `“${approval.control}”`,
        "Why it asks": isPending && approval.reasons.join("; "),
        Expires: isPending && when(approval.expires_at),
      }),
    ),
  );
}

function receipt(approval) {
  if (approval.kind === "submit") return note("wait", "It may not be possible to undo this.");
  const price = (amount) => amount && money(amount, approval.currency);
  const line = ({ quantity, title, options, price: each }) =>
    h(
      "li",
      h("span.quantity", `${quantity} ×`),
      h("bdi", options ? `${title} (${options})` : title),
      h("span.amount", price(each)),
    );
  const fees = approval.fees.map((fee) => [`Fee “${fee.title}”`, price(fee.price)]);
  const total = approval.adds_up === false ? "Total as read, uncertain" : "Total";
  return [
    approval.items.length ? h("ul.items", approval.items.map(line)) : h("p.quiet", "The page lists no items."),
    facts("sums", {
      Subtotal: approval.total && price(approval.subtotal),
      Shipping: price(approval.shipping),
      ...Object.fromEntries(fees),
      Discount: approval.discount && `−${price(approval.discount)}`,
      [approval.tax_included ? "Tax included" : "Tax"]: price(approval.tax),
      Recurring: approval.recurring,
    }),
    facts("total", { [approval.kind === "checkout" ? "In the cart" : total]: amountOf(approval) ?? "not shown" }),
    facts("small-print", {
      "Deliver to": approval.address,
      Delivery: approval.delivery_method,
      Payment: approval.payment_method,
      "Pay to": approval.payee,
      Card: approval.card_ending && `ending in ${approval.card_ending}`,
    }),
  ];
}

const holds = new WeakMap();

function hold(button) {
  clearTimeout(holds.get(button));
  button.disabled = true;
  holds.set(button, setTimeout(() => (button.disabled = false), READING_MS));
}

export const holdYeses = (within) => within.querySelectorAll(".approval .yes").forEach(hold);

function answers(approval, answer) {
  const yes = { checkout: "Approve checkout", submit: "Approve and send" }[approval.kind];
  const label = yes ?? `Approve and pay ${amountOf(approval) ?? ""}`;
  const approve = action(label, () => answer("approve"), {
    kind: "button.primary.yes",
    "data-key": `approve ${approval.id}`,
  });
  const exempt = action("This is not a payment", () => answer("approve", true), { kind: "button.yes" });
  [approve, exempt].forEach(hold);
  return [
    h(
      "div.answers",
      action("Reject", () => answer("reject"), { "data-key": `reject ${approval.id}` }),
      approve,
    ),
    approval.kind === "checkout" && h("p.quiet", "This pays nothing. You are asked again with the final total."),
    approval.exemption &&
      h("div.third-answer", exempt, h("p.quiet", "A yes that is kept for this control on this page.")),
  ];
}

function outcome(approval) {
  if (isUnderWay(approval) && !approval.outcome) {
    const what = approval.kind === "payment" ? "The payment is under way." : "You said yes.";
    return h("p.note.busy", { role: "status" }, h("span.spinner"), `${what} Waiting for the site's answer.`);
  }
  const tone = { confirmed: "good", rejected: "plain", expired: "plain", failed: "bad" }[approval.state] ?? "wait";
  return note(tone, approval.outcome ?? `It is ${approval.state}.`);
}
