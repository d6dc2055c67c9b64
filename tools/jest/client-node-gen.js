// All that KubeConfig needs of client-node's generated index, whose other thousand modules jest would load for each file.
export { createConfiguration } from '@kubernetes/client-node/dist/gen/configuration.js';
export { ServerConfiguration } from '@kubernetes/client-node/dist/gen/servers.js';
