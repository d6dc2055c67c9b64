import assert from 'node:assert/strict';
import { type Checks, refusal, refused, type Trial } from '../trial';

/** Below the Premium plan, a scope that only its creator manages is refused. */
async function createScope({ own, observe }: Trial, suffix: string) {
  const premium = !(await refusal(own.scope(suffix, {}), 'rejected', 'forbidden'));
  const settings = premium ? {} : { initial_manage_principal: 'users' };
  if (!premium) await own.scope(suffix, settings);
  observe('premiumPlan', premium);
  return { scope: own.name(suffix), settings, premium };
}

export const secrets: Checks = {
  async 'keeps secrets in a scope, whose names ignore case'(trial) {
    const { api, wait, wire, observe } = trial;
    const { scope, settings } = await createScope(trial, 'values');
    const isListed = async () => (await api.secrets.listScopes()).some(({ name }) => name === scope);
    observe('secretListLagMs', await wait.until('the scope is listed', isListed));
    observe('existingScopeStatus', (await refused(api.secrets.createScope(scope, settings), 'alreadyExists')).status);

    const keys = async () => (await api.secrets.list(scope))!;
    await api.secrets.put(scope, 'Key', Buffer.from('größe'));
    await wait.until('the key is listed', async () => (await keys()).length === 1);
    const { result, body } = await wire.watch(keys);
    observe('quotesSecretTimestamps', typeof body.secrets[0].last_updated_timestamp === 'string');

    await api.secrets.put(scope, 'KEY', Uint8Array.of(255, 0, 254));
    const isNewer = ({ updatedAt }) => updatedAt !== result[0]!.updatedAt;
    await wait.until('the timestamp shows the second write', async () => (await keys()).some(isNewer));
    const spellings = { Key: 'first', KEY: 'latest', key: 'lowercase' };
    const [only, ...others] = await keys();
    assert.deepEqual(others, []);
    observe('nameSpelling', spellings[only!.key]);
    observe('acceptsEmptySecrets', !(await refusal(api.secrets.put(scope, 'key', Buffer.of()), 'rejected')));

    await api.secrets.delete(scope, 'key');
    await api.secrets.delete(scope, 'key');
    await wait.until('the key is gone', async () => (await keys()).length === 0);
    await api.secrets.deleteScope(scope);
    await wait.until('the scope is gone', async () => (await api.secrets.list(scope)) === undefined);
    await refused(api.secrets.put(scope, 'key', Buffer.from('late')), 'notFound');
  },

  async 'grants and withdraws access to an empty scope'(trial) {
    const { api, wait, observe } = trial;
    const { scope, premium } = await createScope(trial, 'acls');
    if (!premium) return { skipped: 'the plan has no ACLs' };
    const granted = async () => (await api.secrets.listAcls(scope)).find(({ principal }) => principal === 'users');
    await api.secrets.putAcl(scope, 'users', 'READ');
    observe('aclListLagMs', await wait.until('the grant is listed', granted));
    assert.equal((await granted())?.permission, 'READ');

    await api.secrets.deleteAcl(scope, 'users');
    await api.secrets.deleteAcl(scope, 'users');
    await wait.until('the grant is gone', async () => !(await granted()));
  },
};
