import type { HttpAdapter } from '@brickyard/databricks';
import { Witness } from '../invariants/witness';
import { type Operation, operationOf } from './operations';
import type { Process } from './process';

const networkError = (code: string) => Object.assign(new Error(code), { code });

function classesOf({ name, isWrite }: Operation) {
  if (name.startsWith('/oidc')) return ['any'];
  if (!isWrite) return ['any', 'read', ...(name.endsWith('/list') ? ['list'] : [])];
  return ['any', 'write', ...(/\/(create|run-now|submit|import|files\/put)$/.test(name) ? ['create'] : [])];
}

/** The way from one manager process to the workspace, with its faults. */
export function databricksLink(process: Process): HttpAdapter {
  const { world } = process;
  const { workspace } = world;
  return (request) => {
    if (process.dead) return new Promise(() => undefined);
    const operation = operationOf(request);
    const { isWrite } = operation;
    const effect = world.faults.draw('databricks', classesOf(operation));
    const token = request.headers.authorization?.split(' ')[1] ?? '';
    if (token) world.outputs.addSecret(token);
    world.tally.add('requests', `databricks ${isWrite ? 'write' : 'read'}`);
    if (isWrite) world.lastWrite = { ms: world.clock.monotonic(), what: operation.name };
    const witness = new Witness(process, operation, token);

    return process.call(effect, async () => {
      if (effect.refused) throw networkError('ECONNREFUSED');
      witness.arrives();
      workspace.faults.decide(() => effect.reply?.(request));
      const reply = await workspace.handle(request).catch((error) => {
        world.report({ invariant: 'convergence', what: `the fake workspace threw: ${error.stack}` });
        throw error;
      });
      const logged = workspace.requests.last()!;
      if (!effect.reply && [401, 403].includes(logged.status as number)) {
        world.tally.add('faults', 'databricks: token or right refused');
      }
      world.note(() => {
        const error = reply !== 'dropped' && reply.status >= 400 ? reply.body : '';
        const input = logged.rawBody || JSON.stringify(logged.query);
        return `${logged.route} ${logged.target ?? ''} ${input} -> ${logged.status}${logged.acted ? '' : ', did not act'} ${error}`;
      });
      witness.served(logged, { abandoned: process.dead || request.signal.aborted });
      if (reply === 'dropped') throw networkError('ECONNRESET');
      return reply;
    });
  };
}
