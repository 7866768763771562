// Where a person points in the live view, given as fractions of the view.

api.viewSize = () => [innerWidth, innerHeight];

api.pointedAt = (x, y) => {
  const el = api.elementAt(x * innerWidth, y * innerHeight);
  return el && { ref: api.refOf(el), frame: el.localName === "iframe" ? el.src : "" };
};
