// What a page keeps for its next load, so that a payment that was stopped can be taken out of it again.

/**
 * @typedef {object} Noted
 * @property {string} origin
 * @property {Record<string, string>[]} areas local and session storage
 * @property {Record<string, string[]>} keys of each object store, by database and store
 */

const MAX_KEYS = 5000;

/** @param {IDBRequest} request */
const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Storage} area */
function entriesOf(area) {
  const keys = Array.from({ length: area.length }, (_, index) => String(area.key(index))).sort();
  return Object.fromEntries(keys.map((key) => [key, String(area.getItem(key))]));
}

const readAreas = () => [localStorage, sessionStorage].map(entriesOf);

/** @param {Record<string, string>[]} areas */
function writeAreas(areas) {
  [localStorage, sessionStorage].forEach((area, index) => {
    area.clear();
    for (const [key, value] of Object.entries(areas[index])) area.setItem(key, value);
  });
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(name: string, store: IDBObjectStore, keys: IDBValidKey[]) => unknown} visit
 */
async function forEachStore(mode, visit) {
  for (const { name } of await indexedDB.databases()) {
    /** @type {IDBDatabase} */
    const database = await answerOf(indexedDB.open(String(name)));
    try {
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName, mode).objectStore(storeName);
        await visit(`${name}/${storeName}`, store, await answerOf(store.getAllKeys(null, MAX_KEYS)));
      }
    } finally {
      database.close();
    }
  }
}

/** @returns {Promise<string | null>} a Noted as JSON, or null where the page may keep nothing */
api.noteStorage = async () => {
  /** @type {Noted["keys"]} */
  const keys = {};
  try {
    await forEachStore("readonly", (name, _, found) => (keys[name] = found.map((key) => JSON.stringify(key))));
    return JSON.stringify({ origin, areas: readAreas(), keys });
  } catch {
    return null;
  }
};

/**
 * Writes back what was noted, and removes the records that were added since. A record that was changed stays so.
 * @param {string} json
 * @param {boolean} leaving the page is about to be left, so what it saves as it goes is undone too
 * @returns {Promise<{changed: boolean, is_whole: boolean}>} `is_whole`: nothing else could hold a payment
 */
api.restoreStorage = async (json, leaving) => {
  /** @type {Noted} */
  const noted = JSON.parse(json);
  if (noted.origin !== origin) return { changed: false, is_whole: false };
  let changed = JSON.stringify(readAreas()) !== JSON.stringify(noted.areas);
  let hasRecords = false;
  if (changed) writeAreas(noted.areas);
  await forEachStore("readwrite", (name, store, keys) => {
    const before = new Set(noted.keys[name]);
    const added = before.size < MAX_KEYS ? keys.filter((key) => !before.has(JSON.stringify(key))) : [];
    changed ||= added.length > 0;
    hasRecords ||= before.size > 0;
    return Promise.all(added.map((key) => answerOf(store.delete(key))));
  });
  if (changed && leaving) {
    for (const event of ["pagehide", "visibilitychange"]) addEventListener(event, () => writeAreas(noted.areas));
  }
  const hasWorker = Boolean(await navigator.serviceWorker?.getRegistration());
  return { changed, is_whole: !hasRecords && !hasWorker };
};
