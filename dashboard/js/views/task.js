// One task: where it stands, its answer, and each step that it took.

import { get, path, put } from "../api.js";
import { h } from "../dom.js";
import { cost, count, duration, modelName, number, sentence, shortUrl } from "../format.js";
import { badge, facts, form, heading, input, note, picture, section, when } from "../parts.js";
import { region } from "../regions.js";
import { cancelButton, reply, warningNotes } from "../reply.js";
import { standingOf } from "../standing.js";
import { hidingSecrets, plain, says } from "../wording.js";

const SHOWN_CHARS = 300;
const REF = /^(@|\[?ref=|\[)?e\d+\]?$/; // how a model points at an element

export function task(id) {
  const address = path`api/tasks/${id}`;
  let loading = null;
  // The parts are drawn apart, so that a new step does not clear what is being typed. They share one load.
  const load = () =>
    (loading ??= Promise.all([get(address).then(withLedger), get(`${address}/events`)]).finally(() => (loading = null)));
  const part = (pick, draw) => region(async () => pick(...(await load())), draw);
  const start = (events) => events.find((event) => event.type === "task_started");
  return [
    h("a.back", { href: "#/tasks" }, "← Tasks"),
    part((result, events) => ({ result, start: start(events) }), summary),
    part(({ status, needHuman, approval, answer }) => ({ id, status, needHuman, approval, answer }), standing),
    part((result, events) => ({ result, told: progressByStep(events) }), timeline),
  ];
}

async function withLedger(result) {
  const unjudged = result.ok && (await get(path`api/tasks/${result.id}/unjudged`));
  return { ...result, unjudged, approval: result.approval && (await get(path`api/approvals/${result.approval.id}`)) };
}

function summary({ result, start }) {
  const { usage } = result;
  const state = standingOf(result);
  const tools = ["running", "needs_human"].includes(state) && [
    h("a.button", { href: `#/live/${result.id}` }, "Watch"),
    cancelButton(result.id),
  ];
  return [
    heading(
      hidingSecrets(start?.request ?? "A task"),
      [badge(state), start && when(start.at), modelName(result.model)],
      tools,
    ),
    result.unjudged && note("wait", result.unjudged),
    facts("card.strip", {
      Time: duration(result.seconds),
      Pages: number(result.pages_visited),
      Tokens: number(usage.input_tokens + usage.output_tokens),
      Cost: cost(usage.cost_usd),
      "Calls saved": result.model_calls_saved && number(result.model_calls_saved),
    }),
  ];
}

function standing(result) {
  if (result.status === "running") return null;
  const save = async ({ name }) => {
    await put(path`api/workflows/${name}`, { task: result.id });
    return `Saved. You find “${name}” under Workflows.`;
  };
  const shown = reply(result);
  if (["done", "goal_achieved"].includes(standingOf(result))) {
    shown.append(form("inline", save, input("name", "Workflow name"), h("button.button", "Save as workflow")));
  }
  return shown;
}

/** The lines of progress that led up to each step; the last list is of the step under way. */
function progressByStep(events) {
  const told = [[]];
  for (const event of events) {
    if (event.type === "progress") told.at(-1).push(event.text);
    else if (event.type === "step") told.push([]);
  }
  return told;
}

function timeline({ result, told }) {
  const doing = result.status === "running" && (told.at(-1).at(-1) ?? "Working…");
  const errors = Object.entries(result.errors).flatMap(([kind, messages]) =>
    [...new Set(messages)].map((text) => `${kind}: ${text}`),
  );
  const steps = [
    ...result.trace.map((one, index) => step(result.id, one, told[index] ?? [], failure(result, index))),
    doing && h("li.step.doing", h("span.mark"), h("p", doing)),
  ];
  return [
    warningNotes(result.warnings.map((warning) => warning.message), result.answer),
    steps.some(Boolean) && section("Timeline", h("ol.card.timeline", steps)),
    errors.length > 0 &&
      h(
        "details.card.errors",
        { "data-key": "errors" },
        h("summary", count(errors.length, "page error")),
        h("pre", errors.join("\n")),
      ),
  ];
}

/** An error is told once: in the answer, or else at the first step that met it. */
function failure({ trace, answer }, index) {
  const { error, waited } = trace[index];
  if (!error) return null;
  if (waited) return note("wait", "It stopped here to ask you.");
  const first = trace.find((one) => one.error === error);
  if (says(answer, error)) return note("bad", "It failed here, as the answer says.");
  return note("bad", first === trace[index] ? plain(error) : `It failed as step ${first.step} did.`);
}

function inWords(value) {
  if (value === null || typeof value !== "object") return REF.test(value ?? "") ? "" : `${value ?? ""}`;
  if (Array.isArray(value)) return value.map(inWords).filter(Boolean).join(", ");
  const pairs = Object.entries(value).map(([name, inner]) => [inWords(name), inWords(inner)]);
  return inWords(pairs.map(([name, text]) => (name && text ? `${name}: ${text}` : text)));
}

function step(
  taskId,
  { step: position, tool, arguments: given, ok, waited, url, ms, tokens, ...shots },
  progress,
  problem,
) {
  const cut = (text) => (text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text);
  const shown = Object.entries(given).map(([name, value]) => [
    name === "selector" ? "on" : name.replaceAll("_", " "),
    value !== false && cut(hidingSecrets(inWords(value === true ? "yes" : value))),
  ]);
  const measures = [duration(ms / 1000), tokens && count(tokens, "token")];
  return h(
    `li.step.${ok ? "good" : waited ? "wait" : "bad"}`,
    h("span.mark", `${position}`),
    h(
      "div.grow",
      h("h3", sentence(tool.replace(/^browser_/, "") || "step")),
      h("p.quiet", measures.filter(Boolean).join(" · ")),
      facts("arguments", Object.fromEntries(shown)),
      progress.map((line) => h("p.progress", plain(line).replace(/\.\.\.$/, ""))),
      url && h("p.quiet.address", shortUrl(url)),
      problem,
    ),
    (shots.screenshot ?? shots.picture) &&
      picture(path`api/tasks/${taskId}/steps/${position}/picture`, `The page after step ${position}`),
  );
}
