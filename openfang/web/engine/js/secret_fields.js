// Fields whose value must never be shown.

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-number|cc-csc/;
const SECRET_WORDS =
  /pass(word|wd|code|phrase|wort)|\b(pwd|pin|otp|totp|cvv2?|ccv|cvc|csc|ssn)\b|(card|cc) ?(num|no\b|code)|(security|verification|one time) code/;
const known = new WeakSet(); // a password stays one after "show password" makes it a text field

function isCardNumber(value) {
  const digits = value.replace(/[ -]/g, "");
  if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
  const sum = [...digits].reverse().reduce((total, digit, index) => {
    const term = digit * (1 + (index % 2));
    return total + (term > 9 ? term - 9 : term);
  }, 0);
  return sum % 10 === 0;
}

api.markSecret = (el) => void known.add(el);

api.isSecretField = (el) => {
  if (known.has(el)) return true;
  if (el.localName !== "input" || !["text", "password", "tel", "number"].includes(el.type)) return false;
  const words = `${el.name} ${el.id} ${api.nameOf(el)}`.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_\-[\].]/g, " ");
  const secret =
    el.type === "password" ||
    SECRET_AUTOCOMPLETE.test(el.getAttribute("autocomplete") ?? "") ||
    SECRET_WORDS.test(words.toLowerCase()) ||
    isCardNumber(el.value);
  if (secret) known.add(el);
  return secret;
};
