// A quick look at the page that an action led to: does it want a person? web/gate/challenges.py decides.

const WIDGET = /recaptcha\/(api2|enterprise)\/(anchor|bframe)|hcaptcha|turnstile|challenges\.cloudflare|captcha/i;
const SHORT_PAGE = 1500;

/** An invisible CAPTCHA has no frame that a person could use; its badge says `size=invisible`. */
api.isChallengeWidget = (frame) => {
  const box = frame.getBoundingClientRect();
  const usable = box.width > 100 && box.height > 40 && box.bottom + scrollY > 0;
  return (
    WIDGET.test(`${frame.src} ${frame.title}`) && !/size=invisible/.test(frame.src) && usable && api.isVisible(frame)
  );
};

/** Changes whenever a number on the page does. */
function digestOfNumbers(text) {
  let digest = 0;
  for (const digit of text.replace(/\D/g, "")) digest = (digest * 31 + Number(digit) + 1) | 0;
  return digest;
}

api.gateArrival = (markers) => {
  const text = document.body?.innerText ?? "";
  const frames = [...document.querySelectorAll("iframe")];
  const inputs = [
    ...document.querySelectorAll("input:not([type=hidden], [type=submit], [type=button], [type=search]), textarea"),
  ];
  const isShort = text.length < SHORT_PAGE;
  const widgets = frames.filter(api.isChallengeWidget);
  return JSON.stringify({
    url: location.href,
    title: document.title,
    text: text.slice(0, SHORT_PAGE),
    is_short: isShort,
    digest: digestOfNumbers(text),
    markers: markers.filter((selector) => document.querySelector(selector)),
    widgets: widgets.map((frame) => `${frame.src} ${frame.title}`),
    has_puzzle: widgets.some((frame) => frame.getBoundingClientRect().height > 250),
    fields: !inputs.length || inputs.length > 12 ? [] : api.gateFields().map(([, field]) => field),
    field_count: inputs.filter((el) => el.checkVisibility()).length,
  });
};
