// One task: where it stands, its answer, and each step that it took.

import { get, path, post, put } from "../api.js";
import { h } from "../dom.js";
import { cost, count, duration, number, sentence, shortUrl } from "../format.js";
import { markdown } from "../markdown.js";
import { action, badge, facts, form, heading, input, note, picture, section, when } from "../parts.js";
import { region } from "../regions.js";
import { question } from "./approvals.js";

const SHOWN_CHARS = 300;

export function task(id) {
  const address = path`api/tasks/${id}`;
  let loading = null;
  // The parts are drawn apart, so that a new step does not clear what is being typed. They share one load.
  const load = () =>
    (loading ??= Promise.all([get(address), get(`${address}/events`)]).finally(() => (loading = null)));
  const part = (pick, draw) => region(async () => pick(...(await load())), draw);
  const start = (events) => events.find((event) => event.type === "task_started");
  return [
    h("a.back", { href: "#/tasks" }, "← Tasks"),
    part((result, events) => ({ result, start: start(events) }), summary),
    part(({ status, needHuman, approval, answer }) => ({ id, status, needHuman, approval, answer }), standing),
    part((result, events) => ({ result, told: progressByStep(events) }), timeline),
  ];
}

function summary({ result, start }) {
  const { usage } = result;
  const isUnderWay = ["running", "needs_human"].includes(result.status);
  const tools = isUnderWay && [
    h("a.button", { href: `#/live/${result.id}` }, "Watch"),
    action("Cancel task", () => post(path`api/tasks/${result.id}/cancel`), {
      kind: "button.danger",
      "data-key": "cancel",
    }),
  ];
  return [
    heading(
      start?.request ?? `Task ${result.id}`,
      [badge(result.status), start && when(start.at), result.model],
      tools,
    ),
    facts("card.strip", {
      Time: duration(result.seconds),
      Pages: number(result.pages_visited),
      Tokens: number(usage.input_tokens + usage.output_tokens),
      Cost: cost(usage.cost_usd),
      "Calls saved": result.model_calls_saved && number(result.model_calls_saved),
    }),
  ];
}

function standing({ id, status, needHuman, approval, answer }) {
  if (status === "running") return null;
  if (needHuman === "payment" && approval) return question(approval);
  const reply = (body) => post(path`api/tasks/${id}/answer`, body);
  const save = async ({ name }) => {
    await put(path`api/workflows/${name}`, { task: id });
    return `Saved. Replay it with: openfang workflow run ${name}`;
  };
  const replyLabel = needHuman === "login" ? "A code that you were sent" : "Your answer";
  return h(
    "div.card.answer",
    markdown(answer),
    ["login", "captcha"].includes(needHuman) && h("p", h("a.button.primary", { href: `#/live/${id}` }, "Take over")),
    ["login", "question"].includes(needHuman) &&
      form("inline", reply, input("text", replyLabel), h("button.button", "Send")),
    ["done", "goal_achieved"].includes(status) &&
      form("inline", save, input("name", "Workflow name"), h("button.button", "Save as workflow")),
  );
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
    messages.map((text) => `${kind}: ${text}`),
  );
  const steps = [
    ...result.trace.map((one, index) => step(result.id, one, told[index] ?? [])),
    doing && h("li.step.doing", h("span.mark"), h("p", doing)),
  ];
  return [
    result.warnings.map((warning) => note("wait", warning.message)),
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

function step(
  taskId,
  { step: position, tool, phase, arguments: given, ok, waited, error, url, ms, tokens, ...shots },
  progress,
) {
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value)).slice(0, SHOWN_CHARS);
  const shown = Object.entries(given).filter(([, value]) => value !== "" && value !== null && text(value) !== "{}");
  const measures = [sentence(phase), duration(ms / 1000), tokens && count(tokens, "token")];
  return h(
    `li.step.${ok ? "good" : waited ? "wait" : "bad"}`,
    h("span.mark", `${position}`),
    h(
      "div.grow",
      h("h3", sentence(tool.replace(/^browser_/, "") || "step")),
      h("p.quiet", measures.filter(Boolean).join(" · ")),
      facts("arguments", Object.fromEntries(shown.map(([name, value]) => [name, text(value)]))),
      progress.map((line) => h("p.progress", line.replace(/\.\.\.$/, ""))),
      url && h("p.quiet.address", shortUrl(url)),
      error && note(waited ? "wait" : "bad", waited ? "It stopped here to ask you." : error),
    ),
    (shots.screenshot ?? shots.picture) &&
      picture(path`api/tasks/${taskId}/steps/${position}/picture`, `The page after step ${position}`),
  );
}
