// Every notice that a schedule wrote, and whether it reached the user's own addresses.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { count, number } from "../format.js";
import { asOneLine, asParagraphs, asTitle } from "../notice_text.js";
import { pagedList } from "../paging.js";
import { action, attempt, empty, heading, note, when } from "../parts.js";
import { refresh, region } from "../regions.js";
import { segments } from "../segments.js";

/** @typedef {{ scheme: string, error: string, retry_at: string | null }} Undelivered */
/**
 * @typedef {object} Notice
 * @property {number} id
 * @property {keyof typeof KINDS} kind
 * @property {string} title
 * @property {string} body
 * @property {string | null} schedule_id
 * @property {string | null} task_id
 * @property {string} created_at
 * @property {boolean} read
 * @property {Undelivered[]} undelivered
 */

const KINDS = {
  news: ["busy", "News"],
  failure: ["bad", "Problem"],
  recovery: ["good", "Recovered"],
  waiting: ["wait", "Question"],
};

export function inbox() {
  let onlyUnread = false;
  let newest = 0;
  /** @param {Notice[]} notices */
  function draw(notices) {
    newest = Math.max(newest, notices[0]?.id ?? 0);
    if (notices.length) return [deliveryProblems(notices), h("ul.card.rows", notices.map(entry))];
    if (onlyUnread) return empty("inbox", "Nothing is unread", "You have seen every notice.");
    return empty("inbox", "No news", "What a schedule or a watch finds is told here.");
  }
  const list = pagedList((limit) => `api/inbox?unread=${onlyUnread}&limit=${limit}`, draw);
  const filter = segments("Show", ["All", "Unread"], (choice) => {
    onlyUnread = choice === "Unread";
    refresh(list);
  });
  /** @param {{ unread: number, total: number }} counts */
  const drawCounts = ({ unread, total }) => [
    h("p.quiet", `${count(total, "notice")}, ${unread ? number(unread) : "none"} unread`),
    unread > 0 && action("Mark all as read", () => post("api/inbox/read-all", { up_to: newest }), { "data-key": "read all" }),
  ];
  return [
    heading("Inbox", "What your schedules and watches found."),
    h("div.toolbar", filter, region(() => get("api/inbox/status"), drawCounts, { element: h("div.region.counts") })),
    list,
  ];
}

/** In short, for the overview. @param {Notice[]} notices */
export function noticeList(notices) {
  const row = (/** @type {Notice} */ notice) =>
    h(
      "li",
      h(
        "a.row",
        { href: "#/inbox" },
        h(
          "div.grow",
          h("p.title", unreadMark(notice), asTitle(notice.title)),
          h("p.quiet.clamped", asOneLine(bodyOf(notice))),
          notice.undelivered.length > 0 && h("span.badge.bad", "Not delivered"),
        ),
        when(notice.created_at),
      ),
    );
  return h("ul.card.rows", notices.map(row));
}

const unreadMark = (/** @type {Notice} */ { read }) => !read && h("span.unread-mark", h("span.unseen", "Unread: "));

/** A watch's title is its body's first line. @param {Notice} notice */
const bodyOf = ({ title, body }) => (body.split("\n")[0] === title ? body.slice(title.length) : body);

/** Each reason once, however many notices it held up. @param {Notice[]} notices */
function deliveryProblems(notices) {
  const latest = new Map(notices.flatMap((notice) => notice.undelivered).reverse().map((one) => [one.scheme, one.error]));
  return [...latest].map(([scheme, error]) =>
    note("bad", `Your ${scheme}:// address did not take the notices marked below. ${error} Check it with \`openfang notify test\`.`),
  );
}

/** @param {Undelivered} failure */
const undelivered = ({ scheme, retry_at: again }) =>
  h(
    "p.undelivered",
    h("span.badge.bad", `Not delivered to ${scheme}://`),
    h("span.quiet", again ? ["Next try: ", when(again)] : "It is not tried again."),
  );

/** @param {Notice} notice */
function entry(notice) {
  const { id, task_id: task, schedule_id: schedule } = notice;
  const [tone, kind] = KINDS[notice.kind];
  const markRead = () => post("api/inbox/read", [id]);
  const onclick = () => notice.read || attempt(markRead);
  return h(
    "li.notice",
    h(
      "header",
      h("h2", unreadMark(notice), asTitle(notice.title)),
      h(`span.badge.still.${tone}`, kind),
      when(notice.created_at),
    ),
    asParagraphs(bodyOf(notice)),
    notice.undelivered.map(undelivered),
    h(
      "footer",
      task && h("a", { href: `#/tasks/${task}`, onclick }, notice.kind === "waiting" ? "Open the question" : "Open the run"),
      schedule && h("a", { href: `#/schedules/${schedule}`, onclick, "data-key": `schedule of ${id}` }, "Open the schedule"),
      !notice.read && action("Mark as read", markRead, { kind: "text-button", "data-key": `read ${id}` }),
    ),
  );
}
