// Builds elements. A string always becomes text, never markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("a.button", { href, onclick }, "Open")`. Attributes may be left out, and so may a child that is falsy. */
export const h = (name, ...content) => build((tag) => document.createElement(tag), name, content);
export const svg = (name, ...content) => build((tag) => document.createElementNS(SVG, tag), name, content);
export const icon = (name) => svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));

/** A message of the daemon's, which puts commands between backticks. */
export const withCode = (text) =>
  typeof text === "string" ? text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? h("code", part) : part)) : text;

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

function build(create, name, content) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, content);
}
