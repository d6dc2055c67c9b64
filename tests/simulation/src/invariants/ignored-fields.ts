import type { Write } from '../kinds/kind';

/** Once Databricks has a value for an ignored field, no update may change it. */
export function judgeIgnoredField({ remote, before, after, inPlay, breach }: Write) {
  const { ignorable } = remote.slot.kind;
  if (!ignorable || !after || !inPlay.every(({ spec }) => spec.ignoreFields)) return;
  const [was, is] = [before, after].map(({ settings }) => ignorable.valueIn(settings));
  if (was === undefined || was === is) return;
  const what = `the ignored ${ignorable.path} of ${remote.label} went from ${was} to ${is}`;
  breach({ invariant: 'no foreign write', part: 'settings', what });
}
