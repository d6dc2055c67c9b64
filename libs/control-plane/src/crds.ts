import { setTimeout as sleep } from 'node:timers/promises';
import type { ControlPlane } from './client';

const POLL_MS = 50;
const LIMIT_MS = 60_000;

interface CrdList {
  items: { metadata: { name: string }; status?: { conditions?: { type: string; status: string }[] | null } }[];
}

async function notEstablished(controlPlane: ControlPlane): Promise<string[]> {
  const reply = await controlPlane.request('GET', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions');
  return (reply.body as CrdList).items
    .filter((crd) => !crd.status?.conditions?.some(({ type, status }) => type === 'Established' && status === 'True'))
    .map((crd) => crd.metadata.name);
}

/** Applies a kustomization and waits until every CRD is served. `kubectl wait` fails on one with no conditions yet. */
export async function installCrds(controlPlane: ControlPlane, kustomization: string): Promise<void> {
  await controlPlane.kubectl(['apply', '--kustomize', kustomization]);
  const deadline = performance.now() + LIMIT_MS;
  for (;;) {
    const waiting = await notEstablished(controlPlane);
    if (waiting.length === 0) return;
    if (performance.now() > deadline) throw new Error(`These CRDs were not established: ${waiting.join(', ')}`);
    await sleep(POLL_MS);
  }
}
