// The saved workflows.

import { get } from "../api.js";
import { h } from "../dom.js";
import { count, sentence } from "../format.js";
import { asTitle } from "../notice_text.js";
import { empty, heading, section } from "../parts.js";
import { region } from "../regions.js";
import { isLearned, workflow } from "./workflow.js";

/** @typedef {{ name: string, request?: string, parameters?: Record<string, unknown>, error?: string }} Listed */
/** @typedef {import("./schedule_forms.js").Schedule} Schedule */

/** @param {string} name of the one to show, or empty for the list */
export function workflows(name) {
  if (name) return workflow(name);
  async function load() {
    /** @type {[Listed[], Schedule[]]} */
    const [all, schedules] = await Promise.all([get("api/workflows"), get("api/schedules")]);
    return all.map((one) => ({ ...one, uses: schedules.filter((each) => each.workflow === one.name).length }));
  }
  return [heading("Workflows", "Finished tasks, saved as steps that run again with no model."), region(load, draw)];
}

/** @param {(Listed & { uses: number })[]} all */
function draw(all) {
  const saved = all.filter((one) => !isLearned(one.name));
  const learned = all.filter((one) => isLearned(one.name));
  const none = () => empty("workflows", "No workflows yet", "Open a finished task, and choose “Save as workflow”.");
  return [
    saved.length ? h("ul.card.rows", saved.map(row)) : none(),
    learned.length > 0 && section("Learned by schedules", h("ul.card.rows", learned.map(row))),
  ];
}

/** @param {Listed & { uses: number }} listed */
function row({ name, request = "", parameters = {}, error, uses }) {
  const names = Object.keys(parameters).map(sentence);
  const title = isLearned(name) ? asTitle(request) || "A schedule's steps" : name;
  return h(
    "li",
    h(
      "a.row",
      { href: `#/workflows/${encodeURIComponent(name)}` },
      h(
        "div.grow",
        h("p.title", title),
        request && !isLearned(name) && h("p.quiet", asTitle(request)),
        names.length > 0 && !isLearned(name) && h("p.slots", names.map((one) => h("span.slot", one))),
      ),
      error && h("span.badge.bad", "Has a mistake"),
      uses > 0 && !isLearned(name) && h("span.badge.plain", count(uses, "schedule")),
    ),
  );
}
