// Tells a site's menus from the page's content.

const MENU_ROLES = new Set(["banner", "complementary", "contentinfo", "navigation"]);
const MENU_WORDS = /(^|[\s_-])(header|footer|masthead|nav|navbar|navigation|menu|sidebar|breadcrumbs?)($|[\s_-])/i;

/** `el` gave the lines from `start` on. */
api.markMenu = (el, role, lines, start) => {
  const isLandmark = MENU_ROLES.has(role);
  const isNamedSo = () => MENU_WORDS.test(`${el.getAttribute("id")} ${el.getAttribute("class")}`);
  if (!isLandmark && (lines.length - start < 3 || !isNamedSo())) return;
  if (role !== "complementary" && el.closest("main, [role=main], article, dialog, [role=dialog]")) return;
  const inner = lines.slice(start);
  if (inner.some((line) => line.role === "heading" && line.level === 1) && role !== "banner") return;
  const links = inner.filter((line) => line.role === "link").length;
  const prices = inner.filter((line) => api.showsPrice(line.name)).length;
  const isMenu = isLandmark
    ? role !== "complementary" || links >= 0.3 * inner.length
    : links >= 0.6 * inner.length && prices < 3;
  if (isMenu) for (const line of inner) line.menu = !(line.role === "heading" && line.level === 1);
};
