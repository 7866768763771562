// What waits for the person, what was done, and a box to ask for more.

import { eventsOf, get, hand, request } from "../api.js";
import { barChart } from "../charts.js";
import { h, icon } from "../dom.js";
import { cost, count, day, number } from "../format.js";
import { empty, facts, form, heading, input, section } from "../parts.js";
import { region } from "../regions.js";
import { pendingApprovals } from "./approvals.js";
import { noticeList } from "./schedules.js";
import { taskList } from "./tasks.js";

const RECENT = 5;
// The served page names the hand's counters.
const COUNTERS = [...document.querySelectorAll("[data-counter]")].map((card) => ({
  name: card.dataset.counter,
  label: card.querySelector("dt").textContent,
}));

export function overview() {
  const noNews = () => empty("schedules", "No news", "What a schedule or a price watch finds is told here.");
  return [
    heading("Overview"),
    askBox(),
    region(
      () => get("api/live"),
      (pages) => pages.filter((page) => page.waits_for).map(callForHelp),
    ),
    pendingApprovals(),
    region(() => get("api/usage"), figures),
    h(
      "div.columns",
      section("Recent tasks", taskList(RECENT), h("a", { href: "#/tasks" }, "All tasks")),
      section(
        "Inbox",
        region(
          () => get("api/inbox"),
          (all) => [
            all.length ? noticeList(all.slice(0, RECENT)) : noNews(),
            all.length > RECENT && h("p.lead", `These are the latest ${RECENT}. The command openfang inbox has more.`),
          ],
        ),
      ),
    ),
  ];
}

function askBox() {
  async function send({ text }, box) {
    const leave = new AbortController(); // the task goes on by itself
    const response = await request("POST", "api/sessions/dashboard/messages", { text, hand }, leave.signal);
    box.reset();
    for await (const event of eventsOf(response)) {
      if (event.type === "error") throw new Error(event.error);
      location.hash = `#/tasks/${event.task_id ?? event.result.id}`;
      return leave.abort();
    }
  }
  const example = "Ask for something: find the cheapest USB-C cable on shop.example";
  return form(
    "card.ask",
    send,
    icon("hand"),
    input("text", "A new task", { placeholder: example }),
    h("button.button.primary", "Go"),
  );
}

function callForHelp(page) {
  const need = page.waits_for === "captcha" ? "A site asks for a CAPTCHA" : "A site asks you to sign in or confirm";
  const link = h("a.button.primary", { href: `#/live/${encodeURIComponent(page.session)}` }, "Take over");
  return h("div.card.call", icon("warning"), h("div", h("p.title", need), h("p.quiet", page.task.request)), link);
}

function figures({ totals, days }) {
  const counter = ({ name, label }) => {
    const bars = days.map((one) => ({
      value: one[name] ?? 0,
      label: `${day(one.day, { zone: "UTC" })} (UTC): ${one[name] ?? 0}`,
    }));
    const today = bars.at(-1).value;
    return h(
      "div.card.counter",
      { "data-counter": name },
      h("dt", label),
      h("dd", number(totals[name] ?? 0)),
      h(
        "dd.trend",
        barChart(`${label} in the last ${days.length} days`, bars),
        today ? `+${number(today)} today` : "None today",
      ),
    );
  };
  const detailed = (value, detail) => [value, h("small", detail)];
  const rate = totals.success_rate === null ? "–" : `${Math.round(totals.success_rate * 100)}%`;
  return [
    h("dl.counters", COUNTERS.map(counter)),
    facts("card.strip", {
      "Success rate": detailed(rate, `${number(totals.tasks_failed)} failed`),
      "Model cost": detailed(cost(totals.cost_usd), count(totals.input_tokens + totals.output_tokens, "token")),
      "Model calls saved": detailed(number(totals.model_calls_saved), `by replay; ${number(totals.model_calls)} made`),
    }),
  ];
}
