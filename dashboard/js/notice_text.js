// What a schedule wrote for a terminal or a phone, as the dashboard shows it.
// A page's words stand in it unescaped, so it is not read as Markdown, and a link shows where it leads.

import { h, withCode } from "./dom.js";
import { shortUrl } from "./format.js";
import { outsideLink } from "./parts.js";

// The dashboard has a button where these name a command with an id.
const COMMAND_WITH_ID = /(?<=^|[.!?] )[^.!?\n]*`openfang (?:tasks|approvals|cron) \w+ [0-9a-f]{8}[^\n]*?`\.?(?= [A-Z]|$)/gm;
const ANSWER_LINK = /^Answer at \S+\/approve\/\S+$/gm;
const LINK = /\[([^\]\n]*)\]\((https?:[^)\s]+)\)/g;
const ADDRESS = /(https?:\/\/[^\s|]*[^\s|.,;:!?)"])/;
const TABLE_RULE = /\|(?: ?:?-{3,}:? ?\|)+/g;

const withoutCommands = (/** @type {string} */ text) => text.replace(COMMAND_WITH_ID, "").replace(ANSWER_LINK, "");

/** A task's words with short addresses, for a heading. @param {string} text */
export const asTitle = (text) =>
  text.replace(/(^|: )workflow:\s*/, "$1Run the workflow ").replace(new RegExp(ADDRESS, "g"), shortUrl);

/** @param {string} text */
export function asOneLine(text) {
  const cells = withoutCommands(text).replace(LINK, "$1").replace(TABLE_RULE, "|").split(/\||\n/);
  return withCode(asTitle(cells.map((cell) => cell.trim().replace(/^- /, "")).filter(Boolean).join(" · ")));
}

/** @param {string} text */
function withLinks(text) {
  const parts = text.replace(LINK, "$1 $2").split(ADDRESS);
  return parts.map((part, at) => (at % 2 ? outsideLink(part, shortUrl(part)) : withCode(part)));
}

/** @param {string} block lines between bars */
function table(block) {
  const lines = block.split("\n").filter((line) => line.replace(TABLE_RULE, "").trim());
  const hasHeader = block.search(TABLE_RULE) > 0;
  const rows = lines.map((line, index) => {
    const cells = line.trim().slice(1, -1).split("|");
    return h("tr", cells.map((cell) => h(hasHeader && index === 0 ? "th" : "td", withLinks(cell.trim()))));
  });
  return h("div.scrolls", { tabindex: 0 }, h("table", h("tbody", rows)));
}

/** @param {string} text */
export function asParagraphs(text) {
  const blocks = withoutCommands(text).split(/((?:^\|.*\|$\n?)+)/m);
  const paragraph = (/** @type {string} */ block) => h("p", withLinks(block.trim().replace(/^- /gm, "• ")));
  const drawn = blocks.map((block, at) => (at % 2 ? table(block) : block.trim() && paragraph(block)));
  return drawn.some(Boolean) && h("div.prose.notice-text", drawn);
}
