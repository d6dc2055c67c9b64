import fc from 'fast-check';
import { MAX_SECRET_BYTES } from '..';
import { alwaysReply, connect, failure, simulate, workspace } from '../testing/harness';

it.each([
  [Buffer.from('\ufeffpäss\r\n'), { string_value: '\ufeffpäss\r\n' }],
  [Buffer.alloc(0), { string_value: '' }],
  [Uint8Array.of(1, 0xff, 0xfe, 2).subarray(1, 3), { bytes_value: '//4=' }],
])('puts %j as %j', async (value, field) => {
  const requests = alwaysReply(200, {});
  await connect().api.secrets.put('s', 'k', value);
  expect(requests.map(({ uri, body }) => [uri, body])).toEqual([
    ['/api/2.0/secrets/put', { scope: 's', key: 'k', ...field }],
  ]);
});

it('keeps every byte of any value', async () => {
  const text = fc.string({ unit: 'binary' }).map((value) => Buffer.from(value));
  await fc.assert(
    fc.asyncProperty(fc.oneof(text, fc.uint8Array()), async (value) => {
      const { api, requests } = simulate(() => ({}));
      await api.secrets.put('s', 'k', value);
      const { string_value, bytes_value } = JSON.parse(requests[0].body);
      expect([...(bytes_value ? Buffer.from(bytes_value, 'base64') : Buffer.from(string_value))]).toEqual([...value]);
    }),
    { seed: 6, numRuns: 200 },
  );
});

it('puts a value of the largest size, and none that is larger', async () => {
  const { api, requests } = simulate(() => ({}));
  await api.secrets.put('s', 'k', Buffer.alloc(MAX_SECRET_BYTES));
  expect(await failure(api.secrets.put('s', 'k', Buffer.alloc(MAX_SECRET_BYTES + 1)))).toMatchObject({
    kind: 'rejected',
    message: expect.stringContaining('128 KB'),
  });
  expect(requests).toHaveLength(1);
});

it('lists scopes', async () => {
  const vault = { name: 'b', backend_type: 'AZURE_KEYVAULT', keyvault_metadata: { resource_id: 'r', dns_name: 'd' } };
  workspace()
    .get('/api/2.0/secrets/scopes/list')
    .reply(200, { scopes: [{ name: 'a', backend_type: 'DATABRICKS' }, vault] });
  expect(await connect().api.secrets.listScopes()).toEqual([
    { name: 'a', backendType: 'DATABRICKS' },
    { name: 'b', backendType: 'AZURE_KEYVAULT', keyVault: { resourceId: 'r', dnsName: 'd' } },
  ]);
});

it.each([1700, '1700'])(
  "reads the timestamp %j, and keeps the scope's name as text",
  async (last_updated_timestamp) => {
    workspace()
      .get('/api/2.0/secrets/list')
      .query({ scope: 'a&scope=b#?' })
      .reply(200, { secrets: [{ key: 'k', last_updated_timestamp }] });
    expect(await connect().api.secrets.list('a&scope=b#?')).toEqual([{ key: 'k', updatedAt: '1700' }]);
  },
);

it('lists ACLs', async () => {
  const acls = [{ principal: 'p', permission: 'READ' }];
  workspace().get('/api/2.0/secrets/acls/list?scope=s').reply(200, { items: acls });
  expect(await connect().api.secrets.listAcls('s')).toEqual(acls);
});

it('writes to the scope that the argument names', async () => {
  const requests = alwaysReply(200, {});
  const { secrets } = connect().api;
  await secrets.createScope('s', { scope: 'other', initial_manage_principal: 'users' });
  await secrets.putAcl('s', 'p', 'READ');
  await secrets.deleteAcl('s', 'p');
  await secrets.delete('s', 'k');
  await secrets.deleteScope('s');

  expect(requests.map(({ uri, body }) => [uri, body])).toEqual([
    ['/api/2.0/secrets/scopes/create', { scope: 's', initial_manage_principal: 'users' }],
    ['/api/2.0/secrets/acls/put', { scope: 's', principal: 'p', permission: 'READ' }],
    ['/api/2.0/secrets/acls/delete', { scope: 's', principal: 'p' }],
    ['/api/2.0/secrets/delete', { scope: 's', key: 'k' }],
    ['/api/2.0/secrets/scopes/delete', { scope: 's' }],
  ]);
});
