// Every notice that a schedule wrote.

import { get } from "../api.js";
import { heading } from "../parts.js";
import { region } from "../regions.js";
import { noticeList } from "./schedules.js";

export function inbox() {
  return [heading("Inbox"), region(() => get("api/inbox"), noticeList)];
}
