// The saved workflows.

import { get } from "../api.js";
import { h } from "../dom.js";
import { heading } from "../parts.js";
import { region } from "../regions.js";

export function workflows() {
  /** @param {{ name: string }[]} all */
  const draw = (all) => all.map(({ name }) => h("p", name));
  return [heading("Workflows"), region(() => get("api/workflows"), draw)];
}
