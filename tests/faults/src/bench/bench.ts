import { wave } from './jobs';
import type { Verdict } from './row';
import { LIFTED, Site, type SiteOptions } from './site';

export interface Scenario {
  name: string;
  work(bench: Bench): string;
  target: string;
  run(bench: Bench): Promise<Verdict>;
}

/** What the scenarios of one run share. */
export class Bench {
  #population: Promise<Site> | undefined;
  #burst: ReturnType<typeof wave> | undefined;

  constructor(readonly options: SiteOptions & { scale: number; minutes: number }) {}

  scaled(count: number) {
    return Math.max(1, Math.round(count * this.options.scale));
  }

  /** The site whose Jobs grow in number from one scenario to the next, since making them is most of the cost. */
  population() {
    return (this.#population ??= Site.open(this.options));
  }

  /** The population's first Jobs. */
  burst() {
    return (this.#burst ??= this.population().then((site) => wave(site, 'burst', this.scaled(2000), LIFTED)));
  }

  async onOwnSite<T>(work: (site: Site) => Promise<T>) {
    const site = await Site.open(this.options);
    try {
      return await work(site);
    } finally {
      await site.close();
    }
  }

  async close() {
    await (await this.#population)?.close();
  }
}
