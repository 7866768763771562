// The hand's settings, as its HAND.toml defines them.

import { get, hand, path, post, put, signOut } from "../api.js";
import { h, withCode } from "../dom.js";
import { modelName, setZone } from "../format.js";
import { action, attempt, facts, heading, section } from "../parts.js";
import { region } from "../regions.js";

const address = path`api/hands/${hand}`;
const ACTIVE = {
  key: "active",
  label: "Active",
  description: "While this is off, schedules and workflows do not run. Chatting here leaves it off.",
  setting_type: "toggle",
};

export function settings() {
  const about = (status) =>
    facts("card.details", {
      Model: [modelName(status.model), h("small", withCode(status.model_reason))],
      Home: status.home,
      Version: status.version,
    });
  return [
    heading(
      "Settings",
      "A change is saved at once, and applies to the next task.",
      action("Sign out", signOut),
    ),
    region(() => Promise.all([get(address), get("api/timezone")]), draw),
    section(
      "This daemon",
      region(() => get("api/status"), about, { still: true }),
    ),
  ];
}

function zoneRow({ timezone, is_set: isSet }) {
  const names = [...new Set(["UTC", ...(isSet ? [timezone] : []), ...Intl.supportedValuesOf("timeZone")])].sort();
  const definition = {
    key: "timezone",
    label: "Time zone",
    description: "Times are shown in it, and new schedules run by it. A schedule keeps the zone that it was made in.",
    setting_type: "select",
    options: [
      { value: "", label: isSet ? "The daemon's" : `The daemon's (${timezone})` },
      ...names.map((name) => ({ value: name, label: name.replaceAll("_", " ") })),
    ],
  };
  const save = async (name) => setZone((await put("api/timezone", { timezone: name })).timezone);
  return row(definition, isSet ? timezone : "", save);
}

function draw([{ switched_off: isOff, settings: values, setting_definitions: definitions }, zone]) {
  const activate = (on) => post(`${address}/${on ? "activate" : "deactivate"}`);
  const rows = definitions.map((one) =>
    row(one, values[one.key], (value) => put(`${address}/settings`, { [one.key]: value })),
  );
  return h("ul.card.rows", row(ACTIVE, `${!isOff}`, activate), zoneRow(zone), rows);
}

function row({ key, label, description, setting_type: type, options }, value, save) {
  const id = `setting-${key}`;
  const onchange = () =>
    attempt(async () => {
      await save(type === "toggle" ? control.checked : control.value).catch((error) => {
        item.replaceWith(row({ key, label, description, setting_type: type, options }, value, save));
        throw error;
      });
      return `Saved: ${label}.`;
    });
  const shared = { id, onchange, "data-key": id, "aria-describedby": `${id}-help` };
  const control = {
    toggle: () => h("input.switch", { ...shared, type: "checkbox", role: "switch", checked: value === "true" }),
    select: () =>
      h(
        "select",
        shared,
        options.map((one) => h("option", { value: one.value, selected: one.value === value }, one.label)),
      ),
    text: () => h("input", { ...shared, value }),
  }[type]();
  const item = h(
    "li.row",
    h("div.grow", h("label.title", { for: id }, label), h("p.quiet", { id: `${id}-help` }, description)),
    control,
  );
  return item;
}
