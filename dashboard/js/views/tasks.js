// The list of tasks.

import { get } from "../api.js";
import { h } from "../dom.js";
import { pagedList } from "../paging.js";
import { badge, empty, heading, when } from "../parts.js";
import { region } from "../regions.js";
import { standingOf } from "../standing.js";
import { hidingSecrets } from "../wording.js";

const address = (limit) => `api/tasks?limit=${limit}`;

export const tasks = () => [heading("Tasks", "From every chat, command and schedule."), pagedList(address, draw)];

export const latestTasks = (limit) => region(() => get(address(limit)), draw);

function draw(rows) {
  const none = () =>
    empty("tasks", "No tasks yet", "Ask for something in the chat, or in a terminal.", "openfang chat browser");
  const row = (task) =>
    h(
      "li",
      h(
        "a.row",
        { href: `#/tasks/${task.id}` },
        badge(standingOf({ ...task, approval: { kind: task.approval_kind, state: task.approval_state } })),
        h("p.title.grow", hidingSecrets(task.request)),
        when(task.created_at),
      ),
    );
  return rows.length ? h("ul.card.rows", rows.map(row)) : none();
}
