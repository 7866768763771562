// Starts a task in one of the dashboard's conversations, and goes there.

import { hand, post } from "./api.js";

/** @type {{ asked: string, id: string } | null} */
let unconfirmed = null;

const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * If the daemon's reply is lost, the same request is sent again under the same id, and so runs once.
 * @param {string} text
 * @param {string | null} follows the conversation, or null for a new one
 * @returns {Promise<string | undefined>} what the user should know of where it went
 */
export async function startTask(text, follows) {
  const asked = JSON.stringify([text, follows]);
  if (unconfirmed?.asked !== asked) unconfirmed = { asked, id: newId() };
  const { conversation } = await post("api/conversations", { text, follows, hand, id: unconfirmed.id });
  unconfirmed = null;
  location.hash = `#/chat/${conversation}`;
  if (!follows || conversation === follows) return undefined;
  return "Started in a conversation of its own. The earlier task is as you left it.";
}
