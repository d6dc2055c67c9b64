import { diffArrays } from 'diff';

/** The comparison's time grows with the lines times this. Beyond it, a rougher one takes over. */
const MOST_EDITS = 1000;
const CONTEXT = 1;

interface Texts {
  readonly before: string;
  readonly after: string;
}

interface Line {
  readonly sign: ' ' | '-' | '+';
  readonly text: string;
}

const signed = (sign: Line['sign'], lines: readonly string[]): Line[] => lines.map((text) => ({ sign, text }));

/** Every line of both texts, in order. */
export function alignedLines(before: string[], after: string[]): Line[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return roughlyAligned(before, after);
  return parts.flatMap(({ added, removed, value }) => signed(added ? '+' : removed ? '-' : ' ', value));
}

/** One pass. It shows each line that only one text has as changed, and may show a line that has moved so too. */
function roughlyAligned(before: readonly string[], after: readonly string[]): Line[] {
  const [inBefore, inAfter] = [new Set(before), new Set(after)];
  const lines: Line[] = [];
  for (let [i, j] = [0, 0]; i < before.length || j < after.length;) {
    const [was, is] = [before[i], after[j]];
    const isAdded = was === undefined || (is !== undefined && inAfter.has(was) && !inBefore.has(is));
    const sign = was === is ? ' ' : isAdded ? '+' : '-';
    lines.push({ sign, text: (sign === '+' ? is : was) ?? '' });
    if (sign !== '+') i++;
    if (sign !== '-') j++;
  }
  return lines;
}

/**
 * The changed lines with those next to them, and '…' between such groups. At most `most`, and then how many more.
 * The real lines are compared, and only then `shown`, or a change within a secret would not appear.
 */
export function changedLines({ before, after }: Texts, most: number, shown: (line: string) => string): string[] {
  const all = alignedLines(before.split('\n'), after.split('\n'));
  const isChanged = ({ sign }: Line): boolean => sign !== ' ';
  const lines: string[] = [];
  let last = -1;
  for (const [index, { sign, text }] of all.entries()) {
    if (lines.length >= most) break;
    if (!all.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(isChanged)) continue;
    if (last >= 0 && index > last + 1) lines.push('…');
    lines.push(sign + shown(text));
    last = index;
  }
  const more = all.slice(last + 1).filter(isChanged).length;
  return more > 0 ? [...lines, `… and ${more} more changed lines`] : lines;
}
