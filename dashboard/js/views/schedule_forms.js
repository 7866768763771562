// Making and editing a schedule.

import { get, hand, path, post, request } from "../api.js";
import { field, openEditor } from "../dialogs.js";
import { h } from "../dom.js";
import { moment, zone } from "../format.js";
import { toast } from "../parts.js";

/**
 * @typedef {object} Schedule
 * @property {string} id
 * @property {string} hand
 * @property {string} spec
 * @property {string} prompt
 * @property {string} workflow
 * @property {boolean} enabled
 * @property {string | null} when
 * @property {string | null} then
 * @property {string | null} reads
 * @property {string} timezone
 * @property {string | null} next_run
 * @property {import("./runs.js").Run | null} last_run
 */
/** @typedef {Schedule & { warning: string | null, hint?: string | null }} Saved */

/**
 * What the daemon said as a schedule was saved. It is too long for a toast, so the schedule's card shows it.
 * @type {Map<string, { warning: string | null, hint?: string | null, at: number }>}
 */
export const remarks = new Map();

/** @param {string} value */
export const timeField = (value) =>
  field("When", "spec", { value, hint: `Such as “every weekday at 9am” or “every 2 hours”. Times are in ${zone()}.` });

const conditionField = (/** @type {string | null} */ value) =>
  field("Tell me only if (optional)", "when", {
    value,
    required: false,
    hint: "Such as “below $200”, “drops by 10%”, “back in stock” or “any change”.",
  });

const taskField = (/** @type {string} */ text) =>
  h(
    "div.field",
    h("label", { for: "task" }, "Task"),
    h("textarea", { id: "task", name: "prompt", rows: 3, required: true, placeholder: "Check the price of the Blue Mug on shop.example" }, text),
  );

/** @param {string} done @param {Saved} saved */
export function tellSaved(done, { id, warning, hint, next_run: next, timezone }) {
  remarks.set(id, { warning, hint, at: Date.now() });
  if (warning) toast(`${done}, but it has read nothing yet.`, "wait");
  else toast(next ? `${done}. The next run is on ${moment(next, { zone: timezone })}.` : `${done}.`);
}

/** @param {string} [workflow] a saved one to run, in place of a task in words */
export function newSchedule(workflow) {
  async function save(/** @type {Record<string, string>} */ { prompt = `workflow:${workflow}`, spec, when }) {
    tellSaved("Scheduled", await post("api/schedules", { prompt, spec, when: when.trim() || null, hand }));
    location.hash = "#/schedules";
  }
  const task = workflow ? h("p.quiet", "Each run uses the workflow's saved values.") : taskField("");
  openEditor({
    title: workflow ? `Schedule ${workflow}` : "New schedule",
    content: [task, timeField("every morning"), conditionField(null)],
    button: "Schedule it",
    save,
  });
}

/** Only what was changed is sent: a time that is sent again would count from now. @param {Schedule} schedule */
export function editSchedule(schedule) {
  /** @type {Record<string, string>} */
  const before = { prompt: schedule.prompt, spec: schedule.spec, when: schedule.when ?? "" };
  async function save(/** @type {Record<string, string>} */ values) {
    const typed = Object.entries(values).map(([name, text]) => [name, text.trim().replaceAll("\r\n", "\n")]);
    const changed = typed.filter(([name, text]) => text !== before[name]);
    if (!changed.length) return;
    const [last] = await get(path`api/schedules/${schedule.id}/runs?limit=1`);
    if (["running", "waiting"].includes(last?.status) && changed.some(([name]) => name !== "spec"))
      throw new Error("A run has not ended yet. Until it has, only the time can be changed.");
    const answer = await request("PATCH", path`api/schedules/${schedule.id}`, Object.fromEntries(changed));
    tellSaved("Saved", await answer.json());
  }
  openEditor({
    title: "Edit the schedule",
    content: [
      taskField(schedule.prompt),
      timeField(schedule.spec),
      conditionField(schedule.when),
      h("p.quiet", "Its history is kept. A new task or condition starts from a new reading."),
    ],
    button: "Save",
    save,
  });
}
