// The list of tasks.

import { get } from "../api.js";
import { h } from "../dom.js";
import { badge, empty, heading, when } from "../parts.js";
import { region } from "../regions.js";

const LISTED = 100;

export const tasks = () => [
  heading("Tasks", `The latest ${LISTED} tasks, from every chat, command and schedule.`),
  taskList(LISTED),
];

export function taskList(limit) {
  const none = () =>
    empty("tasks", "No tasks yet", "Ask for something on the overview, or in a terminal.", "openfang chat browser");
  const row = (task) =>
    h(
      "li",
      h(
        "a.row",
        { href: `#/tasks/${task.id}` },
        badge(task.status),
        h("p.title.grow", task.request),
        when(task.created_at),
      ),
    );
  return region(
    () => get(`api/tasks?limit=${limit}`),
    (rows) => (rows.length ? h("ul.card.rows", rows.map(row)) : none()),
  );
}
