import { CONTROL_PLANE_VARIABLE } from '../client';

export default async function globalTeardown() {
  const controlPlane = Reflect.get(globalThis, 'brickyardControlPlane');
  if (!controlPlane) return;
  // In watch mode the next run must start its own.
  Reflect.deleteProperty(process.env, CONTROL_PLANE_VARIABLE);
  await controlPlane.stop();
}
