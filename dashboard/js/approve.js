// The page behind a notification's link.

import { get, post } from "./api.js";
import { approvalCard } from "./approval_card.js";
import { refresh, region } from "./regions.js";

const POLL_MS = 3000;
const link = location.pathname;

region(
  () => get(`${link}/state`),
  (approval) => approvalCard(approval, `${link}/screenshot`, (verb) => post(`${link}/${verb}`)),
  { element: document.getElementById("approval") },
);
setInterval(() => document.hidden || refresh(), POLL_MS);
