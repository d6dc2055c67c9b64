import { randomInt } from 'node:crypto';

const ATTEMPTS = 8;

/** Below the ports that the kernel hands out by itself, so that ours stays free while its server restarts. */
const randomPort = (): number => randomInt(20_000, 32_768);

/** Only binding a port proves it free, so the server itself tries, and gets other ports if one was taken. */
export async function startOnFreePorts<T>(start: (nextPort: () => number) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start(randomPort);
    } catch (error) {
      if (attempt === ATTEMPTS || !/already in use|EADDRINUSE/.test(String(error))) throw error;
    }
  }
}
