// One workflow: its steps in plain words, and running, scheduling, editing and deleting it.

import { get, path, put, remove } from "../api.js";
import { askFirst, openEditor } from "../dialogs.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { asTitle } from "../notice_text.js";
import { action, empty, heading, note, section } from "../parts.js";
import { region } from "../regions.js";
import { newSchedule } from "./schedule_forms.js";
import { runPanel } from "./workflow_run.js";

/** @typedef {import("./workflows.js").Listed & { in_words?: string[], uses: number }} Workflow */

const STEP = /^( *)([\d.]+)\. (.*)$/s;

/** A schedule names the workflow that it learns after its own id. @param {string} name */
export const isLearned = (name) => /^schedule-[0-9a-f]{8}$/.test(name);

/** @param {string} name @returns {Promise<Workflow | null>} */
async function load(name) {
  /** @type {[import("./workflows.js").Listed[], { workflow: string }[]]} */
  const [all, schedules] = await Promise.all([get("api/workflows"), get("api/schedules")]);
  const listed = all.find((one) => one.name === name);
  if (!listed) return null;
  const words = listed.error ? [] : (await get(path`api/workflows/${name}`)).in_words;
  return { ...listed, in_words: words, uses: schedules.filter((one) => one.workflow === name).length };
}

/** @param {string} name */
export function workflow(name) {
  const panel = runPanel(name);
  /** @param {Workflow | null} found */
  function draw(found) {
    if (!found) {
      const hint = isLearned(name) ? "A schedule learns its steps in its first good run." : "It may have been deleted.";
      return [heading("Workflow"), empty("workflows", "There are no such steps", hint)];
    }
    const request = asTitle(found.request ?? "");
    return [
      heading(isLearned(name) ? "A schedule's steps" : name, request, tools(found)),
      found.error
        ? note("bad", found.error)
        : h("div.workflow", section("Steps", steps(found.in_words ?? [])), panel(found.parameters ?? {})),
    ];
  }
  return [h("a.back", { href: "#/workflows" }, "← Workflows"), region(() => load(name), draw)];
}

/** A slot such as {{late.Amount|sum}} reads "sum of late Amount". @param {string} text */
function withSlots(text) {
  return text.split(/"?\{\{([^{}]+)\}\}"?/).map((part, at) => {
    if (at % 2 === 0) return part;
    const [name, use] = part.split("|").map((word) => word.trim());
    const words = name.replace(/^vault:/, "the secret ").replace(/[._]/g, " ");
    return h("span.slot", ["count", "sum", "average", "list"].includes(use) ? `${use} of ${words}` : words);
  });
}

/** @param {string[]} lines */
function steps(lines) {
  const row = (/** @type {string} */ line) => {
    const [, indent, place, words] = line.match(STEP) ?? [];
    if (!place) return h("li.ending", h("p", withSlots(line.replaceAll("**", ""))));
    return h("li", { "data-depth": indent.length / 2 }, h("span.mark.busy", place), h("p", withSlots(words)));
  };
  return h("ol.card.plan", lines.map(row));
}

/** @param {Workflow} found */
function tools({ name, error, uses }) {
  const address = path`api/workflows/${name}`;
  async function edit() {
    const { toml: before } = await get(`${address}/file`);
    openEditor({
      title: "Edit the steps",
      kind: "file",
      content: [
        h("textarea", { name: "toml", rows: 20, required: true, spellcheck: "false", "aria-label": "The workflow's file" }, before),
        h("p.quiet", "All of it is checked before it is saved, and the version before is kept."),
      ],
      button: "Save",
      save: ({ toml }) => put(`${address}/file`, { toml, before }).then(() => "Saved."),
    });
  }
  function askToDelete() {
    const ofSchedules = isLearned(name) ? "Its schedule will learn the task anew." : `${count(uses, "schedule")} will fail without it.`;
    askFirst("Delete this workflow?", uses ? ofSchedules : "It cannot be brought back.", "Delete", async () => {
      await remove(address);
      location.hash = "#/workflows";
    });
  }
  return [
    !error && !isLearned(name) && h("button.button", { onclick: () => newSchedule(name), "data-key": "schedule" }, "Schedule"),
    action("Edit", edit, { "data-key": "edit" }),
    h("button.button.danger", { onclick: askToDelete, "data-key": "delete" }, "Delete"),
  ];
}
