import { crdFiles } from './crds';
import type { GeneratedFiles } from './manifest';

export function generatedFiles(): GeneratedFiles {
  return { ...crdFiles() };
}
