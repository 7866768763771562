// A schedule's runs: how each one went, and the list of them.

import { path } from "../api.js";
import { h } from "../dom.js";
import { moment, number } from "../format.js";
import { asOneLine } from "../notice_text.js";
import { pagedList } from "../paging.js";

/**
 * @typedef {object} Run
 * @property {keyof typeof OUTCOMES} status
 * @property {string} due_at
 * @property {string | null} task_id
 * @property {string | null} retry_at
 * @property {string} summary
 * @property {string[]} unread_shops
 */

const RUNS_SHOWN = 20;
const OUTCOMES = {
  done: ["good", "Done"],
  running: ["busy", "Running"],
  waiting: ["wait", "Needs you"],
  retrying: ["wait", "Will try again"],
  unknown: ["wait", "Could not judge"],
  failed: ["bad", "Failed"],
  interrupted: ["bad", "Interrupted"],
  skipped: ["plain", "Skipped"],
};

/** Only a run that read all that it should is green. @param {Run} run */
const outcomeOf = (run) => (run.unread_shops.length ? ["wait", "Partly checked"] : OUTCOMES[run.status]);

/** @param {Run} run */
export function runBadge(run) {
  const [tone, words] = outcomeOf(run);
  return h(`span.badge.${tone}`, words);
}

/** What went wrong, if anything did. @param {Run} run */
export function problemOf(run) {
  const [tone] = outcomeOf(run);
  if (run.unread_shops.length) return { tone, text: `No answer came from ${run.unread_shops.join(", ")}.` };
  return ["wait", "bad"].includes(tone) && run.status !== "waiting" ? { tone, text: run.summary } : null;
}

/** Runs in a row that went wrong in the same way are one entry. @param {Run[]} runs */
function entriesOf(runs) {
  /** @type {{ run: Run, times: number, first: Run }[]} */
  const entries = [];
  for (const run of runs) {
    const last = entries.at(-1);
    const problem = problemOf(run);
    if (last && problem && last.run.status === run.status && problemOf(last.run)?.text === problem.text)
      Object.assign(last, { times: last.times + 1, first: run });
    else entries.push({ run, times: 1, first: run });
  }
  return entries;
}

/** @param {string} id the schedule's @param {string} timezone */
export function runHistory(id, timezone) {
  const timeOf = (/** @type {Run} */ run) => moment(run.due_at, { zone: timezone });
  /** @param {{ run: Run, times: number, first: Run }} entry */
  const row = ({ run, times, first }) =>
    h(
      "li",
      h(
        "a.row",
        { href: run.task_id && `#/tasks/${run.task_id}` },
        runBadge(run),
        h(
          "div.grow",
          h("p", asOneLine(problemOf(run)?.text ?? run.summary)),
          times > 1 && h("small", `${number(times)} runs in a row, from ${timeOf(first)}`),
        ),
        h("span.quiet", timeOf(run)),
      ),
    );
  return pagedList(
    (limit) => path`api/schedules/${id}/runs?limit=${limit}`,
    (/** @type {Run[]} */ runs) =>
      runs.length ? h("ul.card.rows.history", entriesOf(runs).map(row)) : h("p.quiet", "It has not run yet."),
    RUNS_SHOWN,
  );
}
