// Second sources for what a page shows, read with the page's cookies and without leaving it. They only GET.

const ANSWER_MS = 5000;
const MAX_CHARS = 2_000_000;

/**
 * @param {string} address
 * @returns {Promise<Response | null>} null unless this origin answered well and in time
 */
async function get(address) {
  const url = URL.parse(address, location.href);
  if (url?.origin !== location.origin) return null;
  try {
    const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(ANSWER_MS) });
    return response.ok ? response : null;
  } catch {
    return null;
  }
}

/** @param {string} address */
async function bodyOf(address) {
  const body = await (await get(address))?.text().catch(() => null);
  return body && body.length <= MAX_CHARS ? body : null;
}

/**
 * The cart as the shop's platform reports it, where the page shows which platform that is.
 * @param {{ name: string, marker: string, base: string | null, path: string }[]} platforms
 */
api.platformCart = async (platforms) => {
  const platform = platforms.find(({ marker }) => document.querySelector(marker));
  if (!platform) return null;
  const base = platform.base ? document.querySelector(platform.base)?.getAttribute("href") : "/";
  const body = base && (await bodyOf(base + platform.path));
  return body ? { platform: platform.name, body } : null;
};

/**
 * A platform's record at this address, if the page has that platform's marker.
 * @param {string} marker
 * @param {string} address
 */
api.platformRecord = async (marker, address) => (document.querySelector(marker) ? bodyOf(address) : null);

/** The text of another page of this site, as its server sends it. @param {string} address */
api.textAt = async (address) => {
  const body = await bodyOf(address);
  if (!body) return null;
  const page = new DOMParser().parseFromString(body, "text/html");
  for (const unread of page.querySelectorAll("script, style, template, noscript, [hidden]")) unread.remove();
  for (const element of page.body.querySelectorAll("*")) element.append(" ");
  return api.squash(page.body.textContent ?? "");
};
