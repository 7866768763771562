// The pieces that several views are made of.

import { imageUrl } from "./api.js";
import { h, icon, withCode } from "./dom.js";
import { fromNow, moment, sentence } from "./format.js";
import { ignoreRepeatedPresses } from "./once.js";
import { refresh } from "./regions.js";

const TOAST_MS = 7000;
const PICTURES_KEPT = 200;
const TONES = {
  good: ["done", "goal_achieved", "confirmed", "news", "recovery"],
  busy: ["running", "approved", "dispatched", "retrying", "paying"],
  wait: ["needs_human", "pending", "waiting", "unknown", "unjudged"],
  bad: ["error", "failed", "failure", "stuck", "blocked", "timeout", "max_steps", "interrupted"],
};
const WORDS = {
  needs_human: "Needs you",
  goal_achieved: "Done",
  unjudged: "Could not judge",
  max_steps: "At its limit",
  timeout: "Out of time",
  dispatched: "Under way",
  approved: "Under way",
  stale: "Changed",
};
const pictures = new Map();
const underWay = new Set();

ignoreRepeatedPresses();

export function badge(state) {
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(state)) ?? "plain";
  return h(`span.badge.${tone}`, WORDS[state] ?? sentence(state));
}

export const when = (time) => h("time", { datetime: time, title: moment(time) }, fromNow(time));

export const heading = (title, lead, ...tools) =>
  h("div.heading", h("div", h("h1", title), lead && h("p.lead", lead)), tools.length > 0 && h("div.tools", tools));

export const section = (title, body, link) => h("section", h("div.section-head", h("h2", title), link), body);

export const empty = (picture, title, hint, command) =>
  h("div.card.empty", icon(picture), h("p.title", title), h("p", hint), command && h("code", command));

export const note = (tone, ...content) =>
  h(`p.note.${tone}`, ["wait", "bad"].includes(tone) && icon("warning"), h("span", content.map(withCode)));

/** Pairs with no value are left out. */
export function facts(kind, pairs) {
  const known = Object.entries(pairs).filter(([, value]) => value);
  return h(
    `dl.${kind}`,
    known.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

export const outsideLink = (url, text) =>
  /^https?:\/\//i.test(url) ? h("a", { href: url, target: "_blank", rel: "noreferrer" }, text) : text;

export function toast(text, tone = "good") {
  const message = h(`p.toast.${tone}`, withCode(text));
  const toasts = document.getElementById("toasts");
  for (const shown of [...toasts.children]) if (shown.textContent === message.textContent) shown.remove();
  toasts.append(message);
  setTimeout(() => message.remove(), TOAST_MS);
}

/** Does `work`, shows the sentence that it gives or its failure, and brings the page up to date. */
export async function attempt(work) {
  try {
    const said = await work();
    if (typeof said === "string") toast(said);
  } catch (error) {
    toast(error.message, "bad");
  }
  refresh();
}

/** A control that is drawn anew meanwhile is still the same one if it has the same `data-key`. */
async function once(control, work) {
  const key = control.dataset.key ?? control;
  if (underWay.has(key)) return;
  underWay.add(key);
  control.ariaBusy = "true";
  await attempt(work);
  underWay.delete(key);
  const redrawn = [...document.querySelectorAll("[data-key]")].filter((other) => other.dataset.key === key);
  for (const each of [control, ...redrawn]) each.ariaBusy = null;
}

/** A button that cannot be pressed again while its work is under way. */
export function action(label, work, { kind = "button", ...attributes } = {}) {
  const button = h(`button.${kind}`, { type: "button", ...attributes, onclick: () => once(button, work) }, label);
  if (underWay.has(button.dataset.key)) button.ariaBusy = "true";
  return button;
}

/** `work` gets the fields' values by name. The form cannot be sent again while that is under way. */
export function form(kind, work, ...content) {
  function onsubmit(event) {
    event.preventDefault();
    once(element, () => work(Object.fromEntries(new FormData(element, event.submitter)), element));
  }
  const element = h(`form.${kind}`, { onsubmit }, content);
  return element;
}

export const input = (name, label, attributes) =>
  h("input", { name, "aria-label": label, placeholder: label, required: true, autocomplete: "off", ...attributes });

export function searchBox(label, onchange) {
  return input("query", label, { type: "search", required: false, oninput: (event) => onchange(event.target.value) });
}

/** A picture that loads when it comes into view, and opens large. */
export function picture(source, description) {
  const image = h("img", { alt: description });
  const button = h("button.picture", { type: "button", onclick: () => enlarge(image), "data-key": source }, image);
  const show = () =>
    cachedUrl(source).then(
      (url) => (image.src = url),
      () => button.remove(),
    );
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      show();
    },
    { rootMargin: "600px" },
  );
  if (pictures.has(source)) show();
  else observer.observe(button);
  return button;
}

function cachedUrl(source) {
  if (!pictures.has(source)) pictures.set(source, imageUrl(source));
  if (pictures.size > PICTURES_KEPT) {
    const [[oldest, url]] = pictures;
    pictures.delete(oldest);
    url.then(URL.revokeObjectURL);
  }
  return pictures.get(source);
}

function enlarge(image) {
  const handlers = { onclick: () => dialog.close(), onclose: () => dialog.remove() };
  const dialog = h(
    "dialog.lightbox",
    { "aria-label": image.alt, ...handlers },
    image.cloneNode(),
    h("button.button", "Close"),
  );
  document.body.append(dialog);
  dialog.showModal();
}
