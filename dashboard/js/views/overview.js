// What waits for the person, what was done, and a box to ask for more.

import { get, hand, path } from "../api.js";
import { barChart } from "../charts.js";
import { h, icon } from "../dom.js";
import { cost, count, day, number } from "../format.js";
import { startTask } from "../new_task.js";
import { empty, facts, form, heading, input, section } from "../parts.js";
import { region } from "../regions.js";
import { pendingApprovals } from "./approvals.js";
import { noticeList } from "./inbox.js";
import { latestTasks } from "./tasks.js";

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
    pendingApprovals(),
    region(() => get(path`api/usage?hand=${hand}`), figures),
    h(
      "div.columns",
      section("Recent tasks", latestTasks(RECENT), h("a", { href: "#/tasks" }, "All tasks")),
      section(
        "Latest notices",
        region(
          () => get(`api/inbox?limit=${RECENT}`),
          (latest) => (latest.length ? noticeList(latest) : noNews()),
        ),
        h("a", { href: "#/inbox" }, "All notices"),
      ),
    ),
  ];
}

function askBox() {
  const example = "Ask for something: find the cheapest USB-C cable on shop.example";
  return form(
    "card.ask",
    ({ text }) => startTask(text, "dashboard"),
    icon("hand"),
    input("text", "A new task", { placeholder: example }),
    h("button.button.primary", "Go"),
  );
}

function figures({ totals, days }) {
  const counter = ({ name, label }) => {
    if (!(name in days[0])) {
      const remembered = name in totals ? number(totals[name]) : "–";
      return h("div.card.counter", { "data-counter": name }, h("dt", label), h("dd", remembered));
    }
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
        today ? `+${number(today)} today (UTC)` : "None today (UTC)",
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
