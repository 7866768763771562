// The daemon: signing in, requests, and the event stream.

import { plain } from "./wording.js";

const ROOT = new URL("../../", import.meta.url);
const KEY = "openfang.key"; // unlike a cookie, localStorage belongs to one port
const RECONNECT_MS = 2000;

export const hand = document.getElementById("shell")?.dataset.hand;
export const isSignedIn = () => KEY in localStorage;

export async function signIn(ticket) {
  localStorage.setItem(KEY, (await post("api/dashboard/sign-in", { ticket })).key);
}

/** The daemon ends the key first, so that a copy of it is worth nothing. */
export async function signOut() {
  await post("api/dashboard/sign-out");
  forgetKey();
}

function forgetKey() {
  localStorage.removeItem(KEY);
  location.reload();
}

export async function request(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  if (isSignedIn()) headers.Authorization = `Bearer ${localStorage.getItem(KEY)}`;
  const response = await fetch(new URL(path, ROOT), { method, headers, body: JSON.stringify(body) }).catch(
    () => {
      throw new Error("OpenFang does not answer. Start it with `openfang start`.");
    },
  );
  if (response.ok) return response;
  if (response.status === 401 && !path.endsWith("sign-in")) forgetKey();
  const reply = await response.json().catch(() => ({}));
  throw new Error(reply.error ? plain(reply.error) : `The answer was HTTP ${response.status}.`);
}

const sender = (method) => async (path, body) => (await request(method, path, body)).json();
export const [get, post, put, remove] = ["GET", "POST", "PUT", "DELETE"].map(sender);

/** For a route that cuts its list at a `limit`. */
export async function getList(path) {
  const response = await request("GET", path);
  return { rows: await response.json(), hasMore: response.headers.has("X-OpenFang-More") };
}

/** A template tag that escapes each value: path`api/memory/${key}`. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/** An <img> cannot send the key, so a picture is fetched. */
export const imageUrl = async (source) => URL.createObjectURL(await (await request("GET", source)).blob());

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const messages = (rest + chunk.value).split("\n\n");
    rest = messages.pop();
    for (const message of messages) if (message.startsWith("data: ")) yield JSON.parse(message.slice(6));
  }
}

/** Calls `onEvent` for as long as the page is open, with "connected" and "disconnected" among the events. */
export async function listen(onEvent) {
  for (;;) {
    try {
      const response = await request("GET", "api/events");
      onEvent({ type: "connected" });
      for await (const event of eventsOf(response)) onEvent(event);
    } catch {
      // told below, as is a stream that simply ends
    }
    onEvent({ type: "disconnected" });
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}
