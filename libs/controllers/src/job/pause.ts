import { isObject } from '@brickyard/databricks';
import type { Workspace } from '../connection/connect';
import { merged } from '../settings/merge';
import { textOf } from '../settings/shape';
import type { RemoteJob } from './job';

const STARTERS = ['schedule', 'trigger', 'continuous'];

export function pauseJob({ api }: Workspace, { id, settings }: RemoteJob): (() => Promise<void>) | undefined {
  const active = STARTERS.filter(
    (field) => isObject(settings[field]) && textOf(settings[field], 'pause_status') !== 'PAUSED',
  );
  if (active.length === 0) return undefined;
  return async () => {
    const paused = Object.fromEntries(active.map((field) => [field, { pause_status: 'PAUSED' }]));
    await api.jobs.reset(id, merged(settings, paused));
    // Such a run never ends by itself.
    if (active.includes('continuous')) await api.runs.cancelAll(id);
  };
}
