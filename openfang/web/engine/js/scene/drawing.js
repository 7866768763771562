// Whether a page still shows placeholders for content that is to come.

const PLACEHOLDERS = [
  "[aria-busy=true]",
  "[role=progressbar]:not([aria-valuenow])",
  "[class*=spinner i]",
  "[class*=skeleton i]",
  "[class*=is-loading i]",
  "[class*=--loading i]",
  "[class*=blockUI]",
  ".loading",
].join();
const MAX_CHECKED = 50;

api.isDrawing = () => {
  if (document.readyState === "loading") return true;
  const marked = [...document.querySelectorAll(PLACEHOLDERS)].slice(0, MAX_CHECKED);
  return marked.some(
    (element) => !element.matches("img") && element.getBoundingClientRect().height > 0 && api.isVisible(element),
  );
};

/** What a page that has finished drawing keeps the same from one look to the next. */
api.drawingState = () => ({ is_drawing: api.isDrawing(), length: document.body?.innerText.length ?? 0 });
