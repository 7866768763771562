// Finds a cookie banner, and declines it if one plain button does that. consent.py takes the harder ones.

const CANDIDATES =
  "dialog[open], [role$=dialog], body > *, [id*=cookie i], [class*=cookie i], [id*=consent i], [class*=consent i]";
const SUBJECT = /cookie|consent|gdpr|ciasteczk|çerez|evästee|kakor|クッキー|куки/i;
const THE_REST =
  "(?: (?:all|alle|alles|tout|tous|todo|todas|todos|tutto|tutti|tudo|wszystkie|optional|additional|non-essential|unnecessary|cookies))*";
const DECLINES = new RegExp(
  `^(?:(?:i |alle |alles |tout |tümünü )?(?:reject|decline|deny|refuse|disagree|do not accept|do not consent|ablehnen|refuser|rechazar|rifiuta|rejeitar|recusar|weigeren|afwijzen|odrzuc|avvisa|afvis|reddet|отклонить)${THE_REST}` +
    "|(?:(?:accept|allow|use) )?(?:only (?:strictly )?(?:necessary|essential|required)(?: cookies)?|(?:strictly )?(?:necessary|essential|required)(?: cookies)? only)" +
    "|nur (?:notwendige|essenzielle|erforderliche)(?: cookies)?(?: akzeptieren| zulassen)?|continue without accepting|continuer sans accepter|no,? thanks|すべて拒否|拒否する|全部拒绝|拒绝)$",
);
const MAX_TEXT = 4000;
let answered = false;

const isNamedBanner = (el) => SUBJECT.test(`${el.getAttribute("id")} ${el.getAttribute("class")}`);

function isBanner(el) {
  if (el === document.body || !(api.floats(el) || isNamedBanner(el)) || !el.checkVisibility()) return false;
  if (el.matches("iframe") || el.querySelector("iframe"))
    return api.floats(el) && /consent|privacy|cmp|cookie/i.test(el.outerHTML.slice(0, 2000));
  // A shop may sell cookies, and a checkout may ask for consent.
  if (el.querySelector("h1, main, input:is([type=text], [type=email], [type=password], :not([type]))")) return false;
  const text = api.textOf(el);
  return (
    text.length < MAX_TEXT &&
    SUBJECT.test(text) &&
    (api.floats(el) || /\b(use|uses|using|verwende\w*|utilis\w*|utiliza\w*)\b/i.test(text))
  );
}

/** "declined", "found" (it has no plain way to decline), or null. Each document is tried once. */
api.declineConsent = () => {
  if (answered) return null;
  const banners = [...document.querySelectorAll(CANDIDATES)].slice(0, 200).filter(isBanner);
  if (!banners.length) return null;
  answered = true;
  const controls = banners.flatMap((banner) => api.walk(banner)).filter((line) => line.hasRef);
  const button = controls.find(
    (line) => !api.isFieldRole(line.role) && DECLINES.test(api.plain(line.name).replace(/[.!]$/, "")),
  );
  api.beginAction();
  button?.node.click();
  return button ? "declined" : "found";
};
