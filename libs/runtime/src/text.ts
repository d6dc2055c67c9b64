/** Text that is safe in a terminal and at most `limit` UTF-16 units long, never cut inside a character. */
export function oneLine(text: string, limit: number): string {
  const cut = text.length > limit ? `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, '')}…` : text;
  return cut.replace(/\p{Control}+/gu, ' ').trim();
}

export function messageOf(error: unknown): string {
  const { message, code } = Object(error) as { message?: unknown; code?: unknown };
  // A refused connection to a name with several addresses has a code and an empty message.
  return [message, code].find((text): text is string => typeof text === 'string' && text !== '') ?? String(error);
}
