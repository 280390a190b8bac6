// Knows passwords and card details, as fields and in text.

const SECRET_AUTOCOMPLETE = /(^|\s)(cc-|(current|new)-password|one-time-code)/i;
// For pages without autocomplete, and for a password that a "show" button has turned into a text field.
const SECRET_WORDS =
  /passw|passphrase|passcode|passord|kennwort|mot de passe|contrase[ñn]a|security code|\b(secret|pwd?|pass|pin|otp|senha|cv[vc]2?|csc)\b|(credit|debit) ?card|\b(card|cc) ?(num|no\b|nr\b|exp)|kartennummer|kortnummer|n[uú]m[eé]ro d\w+ (carte|tarjeta|carta|cart[aã]o)/i;
const ROW_OF_DIGITS = /\d(?:[\s.\p{Pd}\p{Cf}]{0,4}\d){12,}/gu;

export function isSecret(control, label) {
  // A text area's placeholder is often a sentence, such as "Never send your password".
  const placeholder = control.localName === "input" ? control.placeholder : "";
  const names = [control.name, control.id, label, placeholder].join(", ").replace(/([a-z])([A-Z])|[-_.[\]]/g, "$1 $2");
  return (
    control.type === "password" ||
    SECRET_AUTOCOMPLETE.test(control.getAttribute("autocomplete") ?? "") ||
    isMasked(getComputedStyle(control)) ||
    (!["checkbox", "radio"].includes(control.type) && SECRET_WORDS.test(names))
  );
}

export const isMasked = (style) => (style.webkitTextSecurity ?? "none") !== "none";

export const withoutCardNumbers = (text) => text.replace(ROW_OF_DIGITS, (row) => (holdsACard(row) ? "••••" : row));

/** A date or an amount may stand before or after it, in the same row of digits. */
function holdsACard(row) {
  const groups = row.match(/\d+/g);
  return groups.some((first, start) => {
    if (!/^[2-6]/.test(first) || (start && first.length < 4)) return false;
    let digits = "";
    return groups.slice(start, start + 19).some((group) => isCardNumber((digits += group)));
  });
}

function isCardNumber(digits) {
  if (digits.length < 13 || digits.length > 19) return false;
  const luhn = [...digits].reverse().map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : +digit));
  return luhn.reduce((sum, each) => sum + each) % 10 === 0;
}
