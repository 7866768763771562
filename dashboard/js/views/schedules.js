// The schedules, and one of them with its runs.

import { get, path, post, remove } from "../api.js";
import { askFirst } from "../dialogs.js";
import { h } from "../dom.js";
import { moment, sentence, zone } from "../format.js";
import { asOneLine, asTitle } from "../notice_text.js";
import { action, badge, empty, facts, heading, note, section, toast, when } from "../parts.js";
import { region } from "../regions.js";
import { pointing } from "./pointing.js";
import { problemOf, runBadge, runHistory } from "./runs.js";
import { editSchedule, newSchedule, remarks } from "./schedule_forms.js";

export function schedules(id) {
  if (id === "watch") return pointing();
  return id ? oneSchedule(id) : allSchedules();
}

async function load() {
  const [all, hands] = await Promise.all([get("api/schedules"), get("api/hands")]);
  const off = hands.filter((one) => one.switched_off).map((one) => one.id);
  return { all, off, remarks: [...remarks] };
}

function allSchedules() {
  const none = () =>
    empty("schedules", "Nothing is scheduled", "Point at a price or a number to watch it, or schedule any task in words.");
  return [
    heading(
      "Schedules",
      "Tasks that repeat, and watches that tell you when something changes.",
      h("button.button", { onclick: () => newSchedule() }, "New schedule"),
      h("a.button.primary", { href: "#/schedules/watch" }, "Watch a page"),
    ),
    region(load, ({ all, off }) => [
      off.map(switchedOff),
      serviceHint(),
      all.length ? all.toReversed().map((one) => card(one, off.includes(one.hand), true)) : none(),
    ]),
  ];
}

function oneSchedule(id) {
  let history = null;
  function draw({ all, off }) {
    const schedule = all.find((one) => one.id === id);
    if (!schedule) return empty("schedules", "This schedule was deleted", "Its notices stay in the inbox.");
    const isOff = off.includes(schedule.hand);
    history ??= section("History", runHistory(id, schedule.timezone));
    return [isOff && switchedOff(schedule.hand), card(schedule, isOff, false), history];
  }
  return [h("a.back", { href: "#/schedules" }, "← Schedules"), heading("Schedule"), region(load, draw)];
}

function switchedOff(hand) {
  return h(
    "div.card.call",
    h("div", h("p.title", "The hand is switched off"), h("p.quiet", "No schedule can run until it is on again.")),
    action("Switch on", () => post(path`api/hands/${hand}/activate`), { kind: "button.primary" }),
  );
}

function serviceHint() {
  const hint = [...remarks.values()].findLast((remark) => remark.hint)?.hint;
  return hint && note("plain", hint);
}

function card(schedule, isOff, isInList) {
  const { id, last_run: last, prompt } = schedule;
  const problem = last && problemOf(last);
  const remark = remarks.get(id);
  const isRemarkNewer = remark && (!last || Date.parse(last.due_at) < remark.at);
  const warning = isRemarkNewer && remark.warning ? { tone: "wait", text: remark.warning } : problem;
  return h(
    "article.card.schedule",
    h("header", h("h2", asTitle(prompt)), tools(schedule, isOff)),
    facts("details", {
      Repeats: [sentence(schedule.spec), schedule.timezone !== zone() && h("small", `in ${schedule.timezone}`)],
      "Next run": nextRun(schedule, isOff),
      "Last run": last && [runBadge(last), h("small", when(last.due_at))],
      "Tells you when": schedule.when,
      Then: schedule.then,
      [problem ? "Last good reading" : "Reads"]: schedule.reads && asOneLine(schedule.reads),
    }),
    warning && note(warning.tone, asOneLine(warning.text)),
    h(
      "footer",
      isInList && h("a", { href: `#/schedules/${id}` }, "History"),
      h("a", { href: `#/workflows/${encodeURIComponent(schedule.workflow)}` }, "Steps"),
      last?.status === "waiting" && h("a", { href: `#/tasks/${last.task_id}` }, "Open the question"),
    ),
  );
}

function nextRun({ enabled, next_run: regular, last_run: last, timezone }, isOff) {
  const next = last?.retry_at ?? regular;
  if (!enabled) return badge("paused");
  if (!next) return badge("finished");
  if (isOff) return h("span.badge.wait", "Hand is off");
  return [moment(next, { zone: timezone }), h("small", when(next))];
}

function tools(schedule, isOff) {
  const { id, enabled, last_run: last } = schedule;
  const address = path`api/schedules/${id}`;
  async function runNow() {
    const result = await post(`${address}/run`);
    const [run] = await get(`${address}/runs?limit=1`);
    if (result.status === "needs_human") toast("The run waits for you.", "wait");
    else if (result.ok && !problemOf(run)) toast("The run is done.");
    else toast("The run had a problem. Its schedule says which.", "wait");
  }
  function askToDelete() {
    askFirst("Delete this schedule?", `“${asTitle(schedule.prompt)}” goes with its history.`, "Delete", async () => {
      await remove(address);
      location.hash = "#/schedules";
    });
  }
  const isUnderWay = ["running", "waiting"].includes(last?.status);
  return h(
    "div.tools",
    action("Run now", runNow, { "data-key": `run ${id}`, disabled: isOff || isUnderWay }),
    h("button.button", { onclick: () => editSchedule(schedule), "data-key": `edit ${id}` }, "Edit"),
    action(enabled ? "Pause" : "Resume", () => post(`${address}/${enabled ? "disable" : "enable"}`), {
      "data-key": `pause ${id}`,
    }),
    h("button.button.danger", { onclick: askToDelete, "data-key": `delete ${id}` }, "Delete"),
  );
}
