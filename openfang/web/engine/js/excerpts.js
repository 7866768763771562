// Parts of a page, for programs that ask for them by selector or by ref.

/** A field's value, else the text that shows, else the text that is there. */
api.excerptOf = (el) => {
  if (api.isSecretField(el)) return "(hidden)";
  return api.shownValue(el) || api.textOf(el) || api.squash(el.textContent);
};

api.excerptsOf = (css, limit) =>
  api
    .select(css)
    .slice(0, limit ?? undefined)
    .map((el) => api.excerptOf(el));

api.htmlOf = (el) => el.outerHTML;
