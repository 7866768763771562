// Waits for a page that draws a part of itself late.

const STILL_FOR = 100; // milliseconds

/**
 * Resolves once the page's content has changed and is still again, or after `limit` milliseconds.
 * @param {number} limit
 * @returns {Promise<boolean>} whether it changed
 */
api.waitForNewContent = async (limit) => {
  if (matchMedia("(scripting: none)").matches) return false;
  let changedAt = 0;
  const observer = new MutationObserver(() => {
    changedAt = performance.now();
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  const deadline = performance.now() + limit;
  const isStillAgain = () => changedAt > 0 && performance.now() - changedAt >= STILL_FOR;
  while (performance.now() < deadline && !isStillAgain()) await api.pause(20);
  observer.disconnect();
  return changedAt > 0;
};
