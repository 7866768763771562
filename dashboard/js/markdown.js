// A model's Markdown as elements. Its HTML stays text, and its images are never loaded.

import { Lexer } from "../vendor/marked/marked.esm.js";
import { h } from "./dom.js";
import { outsideLink } from "./parts.js";

const TAGS = { paragraph: "p", heading: "h3", blockquote: "blockquote", strong: "strong", em: "em", del: "del" };

export const markdown = (text) => h("div.prose", Lexer.lex(text, { gfm: true, breaks: true }).map(render));

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0", ndash: "–", mdash: "—", euro: "€", pound: "£" };

function character(entity, name) {
  const code = name[0] === "#" && Number(name.replace("#", "0"));
  if (code > 0 && code <= 0x10ffff) return String.fromCodePoint(code);
  return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : entity;
}

const inside = (token) => token.tokens?.map(render) ?? token.text?.replace(/&(#?\w+);/g, character);

function render(token) {
  switch (token.type) {
    case "list":
      return h(
        token.ordered ? "ol" : "ul",
        { start: token.start || null },
        token.items.map((item) => h("li", inside(item))),
      );
    case "table": {
      const row = (tag, cells) =>
        h(
          "tr",
          cells.map((cell) => h(tag, inside(cell))),
        );
      const table = h(
        "table",
        h("thead", row("th", token.header)),
        h(
          "tbody",
          token.rows.map((cells) => row("td", cells)),
        ),
      );
      return h("div.scrolls", { tabindex: 0 }, table);
    }
    case "link":
      return outsideLink(token.href, inside(token));
    case "code":
      return h("pre", token.text);
    case "codespan":
      return h("code", token.text);
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "html":
      return /^<br\s*\/?>$/i.test(token.text) ? h("br") : token.text;
    case "br":
    case "hr":
      return h(token.type);
    default:
      return token.type in TAGS ? h(TAGS[token.type], inside(token)) : inside(token);
  }
}
