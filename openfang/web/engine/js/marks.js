// What is drawn over the page for a screenshot: covers on secret fields, and refs on controls.

let sheet = null;

function draw(box, css, text = "") {
  const mark = sheet.appendChild(document.createElement("div"));
  mark.style.cssText = `position:absolute;left:${box.left + scrollX}px;top:${box.top + scrollY}px;${css}`;
  mark.textContent = text;
}

function drawRef(el) {
  const box = el.getBoundingClientRect();
  if (!api.contains(el, api.elementAt(box.left + box.width / 2, box.top + box.height / 2))) return;
  draw(box, `width:${box.width}px;height:${box.height}px;outline:1px solid #d0006f`);
  const lift = box.height < 24 && box.top >= 12 ? 100 : 60; // a label must not hide a small control
  draw(
    box,
    `background:#d0006f;color:#fff;font:bold 11px/12px sans-serif;padding:0 2px;translate:0 -${lift}%`,
    api.refOf(el),
  );
}

api.drawMarks = (withRefs) => {
  api.clearMarks();
  const secrets = api.deepAll("input, textarea").filter((el) => el.value && api.isSecretField(el));
  if (!secrets.length && !withRefs) return false;
  const controls = withRefs ? api.walk().filter((line) => line.hasRef && line.role !== "iframe") : [];
  // A popover is drawn above even a modal dialog.
  sheet = Object.assign(document.createElement("div"), { popover: "manual" });
  sheet.style.cssText = "all:initial;position:absolute;left:0;top:0;pointer-events:none";
  for (const box of secrets.map((el) => el.getBoundingClientRect())) {
    draw(box, `width:${box.width}px;height:${box.height}px;background:#444`);
  }
  for (const { node } of controls) drawRef(node);
  document.documentElement.append(sheet);
  sheet.showPopover();
  return true;
};

api.clearMarks = () => {
  sheet?.remove();
  sheet = null;
};
