import { MAX_MESSAGE_LENGTH } from '../limits';

/** A server may quote only part of a secret, so any stretch of this length counts. */
const FRAGMENT_LENGTH = 10;

/** Makes the server's text fit for a log, a status or a terminal. */
export function redact(text: string, secrets: readonly string[]): string {
  const head = text.slice(0, MAX_MESSAGE_LENGTH + FRAGMENT_LENGTH);
  const hidden = new Array<boolean>(head.length).fill(false);
  for (const secret of new Set(secrets.flatMap(spellingsOf))) {
    const length = Math.min(secret.length, FRAGMENT_LENGTH);
    for (let start = 0; start + length <= head.length; start++) {
      if (secret.includes(head.slice(start, start + length))) hidden.fill(true, start, start + length);
    }
  }
  const shown = hidden
    .slice(0, MAX_MESSAGE_LENGTH)
    .map((isHidden, index) => (isHidden ? (hidden[index - 1] ? '' : '[redacted]') : head.charAt(index)))
    .join('');
  const cut = Math.max(text.length, shown.length) > MAX_MESSAGE_LENGTH;
  return (cut ? `${shown.slice(0, MAX_MESSAGE_LENGTH - 1)}…` : shown)
    .replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]+/gu, ' ')
    .trim();
}

function spellingsOf(secret: string): string[] {
  return [secret, secret.trim(), JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)].filter(Boolean);
}
