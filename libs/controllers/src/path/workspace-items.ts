import { posix } from 'node:path';
import { workspaceItemResource, type WorkspaceItemSpec } from '@brickyard/api';
import { pageUrl } from '../connection/connect';
import { requestBody } from '../settings/merge';
import { textOf } from '../settings/shape';
import { jupyterEssence, resolveAuto, sourceEssence } from './notebooks';
import type { Store, Target } from './store';

const formatOf = ({ settings }: Target): string => textOf(settings, 'format') ?? 'RAW';
const canonical = (path: string): string => path.replace(/^\/Workspace(?=\/)/, '');

export const workspaceItems: Store<WorkspaceItemSpec> = {
  type: workspaceItemResource,
  noun: 'workspace item',
  canonical,
  url: (pin, path) => `${pageUrl(pin)}#workspace${canonical(path).split('/').map(encodeURIComponent).join('/')}`,
  stat: (api, path) => api.workspaceItems.stat(path),
  delete: (api, path) => api.workspaceItems.delete(path),
  whyFinal: (target) =>
    formatOf(target) === 'DBC' ? 'Databricks cannot import a DBC archive over what exists' : undefined,

  targetOf({ path, language, format = language ? 'SOURCE' : 'RAW', extraSettings }, content) {
    const target =
      format === 'AUTO' ? resolveAuto(path, content) : { path, settings: { format, ...(language && { language }) } };
    return { path: target.path, settings: requestBody(target.settings, extraSettings) };
  },

  essenceOf(content, target) {
    if (formatOf(target) === 'JUPYTER') return jupyterEssence(content);
    return formatOf(target) === 'SOURCE' ? sourceEssence(content) : content;
  },

  async download(api, target, { type, language }) {
    const format = formatOf(target);
    const declaredLanguage = format === 'SOURCE' ? textOf(target.settings, 'language') : language;
    const isAlike = format === 'RAW' ? type === 'file' : type === 'notebook' && language === declaredLanguage;
    // A file is exported as it is, whichever of the two is asked for.
    return isAlike ? api.workspaceItems.export(target.path, format === 'RAW' ? 'AUTO' : format) : undefined;
  },

  async upload(api, { path, content, settings }, { overwrite }) {
    // Folders are made and never removed, since others may come to keep things in them.
    if (!overwrite && posix.dirname(canonical(path)) !== '/') await api.workspaceItems.mkdirs(posix.dirname(path));
    await api.workspaceItems.import(path, content, { overwrite, settings });
  },
};
