import { readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

export function cpuSeconds(pid: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').slice(11);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** `VmRSS` is what is resident now, and `VmHWM` the most that ever was. */
export function megabytes(pid: number, field: 'VmRSS' | 'VmHWM') {
  const [, kibibytes] = new RegExp(`^${field}:\\s*(\\d+) kB`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))!;
  return (Number(kibibytes) * 1024) / 1e6;
}
