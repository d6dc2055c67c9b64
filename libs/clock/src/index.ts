export { type Clock, type CancelTimer, jitter, sleep, systemClock } from './clock';
export { VirtualClock } from './virtual-clock';
