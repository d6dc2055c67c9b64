export { type Binaries, findBinaries } from './binaries';
export { type ControlPlane, sharedControlPlane } from './client';
export { type OwnedControlPlane, startControlPlane } from './control-plane';
export { installCrds } from './crds';
export { findOnPath, installOnce } from './install-once';
export { startOnFreePorts } from './ports';
export { type Service, startService } from './service';
export { condaForge } from './sources';
export { type TemporaryDirectory, temporaryDirectory } from './temporary-directory';
