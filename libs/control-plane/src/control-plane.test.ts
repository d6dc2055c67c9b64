import { existsSync } from 'node:fs';
import { startControlPlane } from './control-plane';

it('keeps its data over a restart, loses it in a wipe, and leaves nothing after a stop', async () => {
  const controlPlane = await startControlPlane();
  const configMaps = '/api/v1/namespaces/default/configmaps';
  try {
    await controlPlane.request('POST', configMaps, { body: { metadata: { name: 'kept' } } });

    await controlPlane.restartApiServer(async () => {
      await expect(controlPlane.request('GET', '/readyz')).rejects.toThrow('ECONNREFUSED');
    });
    expect((await controlPlane.request('GET', `${configMaps}/kept`)).status).toBe(200);

    await controlPlane.wipe();
    await expect(controlPlane.kubectl(['get', 'configmap', 'kept'])).rejects.toThrow('NotFound');
  } finally {
    await controlPlane.stop();
  }

  await expect(controlPlane.request('GET', '/readyz')).rejects.toThrow('ECONNREFUSED');
  expect(existsSync(controlPlane.kubeconfig)).toBe(false);
}, 180_000);
