// Schedules with their runs, and a form for a new one.

import { get, hand, path, post, remove } from "../api.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { action, badge, empty, facts, form, heading, input, toast, when } from "../parts.js";
import { region } from "../regions.js";

const RUNS_SHOWN = 20;

export function schedules() {
  const none = () =>
    empty("schedules", "Nothing is scheduled", "A schedule learns its task once, then replays it with no model.");
  return [
    heading("Schedules", "Tasks that repeat, and watches that tell you when something changes."),
    region(load, (all) => (all.length ? all.map(card) : none())),
    newSchedule(),
  ];
}

export function noticeList(notices) {
  const row = ({ task_id: task, title, body, created_at: time }) =>
    h(
      "li",
      h(
        "a.row",
        { href: task && `#/tasks/${task}` },
        h("div.grow", h("p.title", title), h("p.quiet.clamped", body.replace(title, ""))),
        when(time),
      ),
    );
  return h("ul.card.rows", notices.map(row));
}

async function load() {
  const withRuns = async (one) => ({
    ...one,
    runs: await get(path`api/schedules/${one.id}/runs?limit=${RUNS_SHOWN + 1}`),
  });
  return Promise.all((await get("api/schedules")).map(withRuns));
}

function card(schedule) {
  const { id, enabled, runs, next_run: next } = schedule;
  const address = path`api/schedules/${id}`;
  async function runNow() {
    const result = await post(`${address}/run`);
    if (result.error) toast(result.error, "bad");
    else toast(result.ok ? "The run is done." : "The run waits for you.");
  }
  const run = ({ task_id: task, status, summary, due_at: time }) =>
    h("li", h("a.row", { href: task && `#/tasks/${task}` }, badge(status), h("p.grow.clamped", summary), when(time)));
  return h(
    "article.card.schedule",
    h(
      "header",
      h("h2", schedule.prompt),
      h(
        "div.tools",
        action("Run now", runNow, { "data-key": `run ${id}` }),
        action(enabled ? "Pause" : "Resume", () => post(`${address}/${enabled ? "disable" : "enable"}`), {
          "data-key": `pause ${id}`,
        }),
        action("Delete", () => confirm("Delete this schedule and its history?") && remove(address), {
          kind: "button.danger",
        }),
      ),
    ),
    facts("details", {
      Repeats: schedule.spec,
      "Next run": enabled ? (next ? [when(next), h("small", moment(next))] : "none") : badge("paused"),
      "Tells you when": schedule.when,
      Reads: schedule.reads,
      Then: schedule.then,
      "Last run": runs.length > 0 && badge(runs[0].status),
    }),
    runs.length > 0 &&
      h(
        "details",
        { "data-key": `runs ${id}` },
        h("summary", `History (${runs.length > RUNS_SHOWN ? `the latest ${RUNS_SHOWN}` : runs.length})`),
        h("ul.rows", runs.slice(0, RUNS_SHOWN).map(run)),
      ),
  );
}

function newSchedule() {
  async function create(values, element) {
    const created = await post("api/schedules", { ...values, when: values.when || null, hand });
    element.reset();
    const look = created.warning ?? (created.reads ? `It reads now: ${created.reads}` : "");
    return [`Scheduled. The first run is on ${moment(created.next_run)}.`, look, created.hint].filter(Boolean).join(" ");
  }
  const field = (name, label, placeholder, required = true) =>
    h("label", label, input(name, null, { placeholder, required }));
  return form(
    "card.fields",
    create,
    h("h2", "New schedule"),
    field("prompt", "Task", "Check the price of the Blue Mug on shop.example"),
    field("spec", "When", "every weekday at 9am"),
    field("when", "Tell me only if (optional)", "below $10", false),
    h("button.button.primary", "Schedule it"),
  );
}
