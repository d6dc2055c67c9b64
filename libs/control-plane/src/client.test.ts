import { randomUUID } from 'node:crypto';
import { sharedControlPlane } from './client';

async function inFreshNamespace() {
  const controlPlane = await sharedControlPlane();
  const namespace = `client-${randomUUID()}`;
  await controlPlane.request('POST', '/api/v1/namespaces', { body: { metadata: { name: namespace } } });
  return { controlPlane, namespace };
}

it('shows to requests what kubectl applied', async () => {
  const { controlPlane, namespace } = await inFreshNamespace();
  const input = JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', namespace } });
  await controlPlane.kubectl(['apply', '-f', '-'], { input });

  const path = `/api/v1/namespaces/${namespace}/configmaps/a`;
  const reply = await controlPlane.request('PATCH', path, { body: { data: { city: 'Zürich' } } });

  expect(reply).toMatchObject({ status: 200, body: { data: { city: 'Zürich' } } });
});

it('holds a ServiceAccount to RBAC, and rejects with what kubectl said', async () => {
  const { controlPlane, namespace } = await inFreshNamespace();
  const kubeconfig = await controlPlane.kubeconfigFor(namespace, 'nobody');

  await expect(controlPlane.kubectl(['get', 'secrets'], { kubeconfig })).rejects.toThrow(
    `User "system:serviceaccount:${namespace}:nobody" cannot list resource "secrets"`,
  );
});
