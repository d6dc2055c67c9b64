/** Counts by group and name, to show what the histories really did. */
export class Tally {
  readonly counts: Record<string, Record<string, number>> = {};

  add(group: string, name: string, count = 1) {
    const counts = (this.counts[group] ??= {});
    counts[name] = (counts[name] ?? 0) + count;
  }

  addAll(other: Tally['counts']) {
    for (const [group, counts] of Object.entries(other)) {
      for (const [name, count] of Object.entries(counts)) this.add(group, name, count);
    }
  }

  toString() {
    const line = (name, count) => `${name.padEnd(90)}${count.toLocaleString('en').padStart(11)}`;
    return Object.keys(this.counts)
      .sort()
      .flatMap((group) => {
        const entries = Object.entries(this.counts[group]!).sort(([a], [b]) => a.localeCompare(b));
        const total = entries.reduce((sum, [, count]) => sum + count, 0);
        return [line(group, total), ...entries.map(([name, count]) => line(`  ${name}`, count))];
      })
      .join('\n');
  }
}
