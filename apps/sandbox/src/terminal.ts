/** One word for a POSIX shell, whatever it holds. */
export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** One line that cannot steer the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');
