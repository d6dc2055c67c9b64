import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { temporaryDirectory } from '@brickyard/control-plane';
import { FakeWorkspace } from '@brickyard/fake-databricks';
import {
  aConnection,
  aJob,
  aSecret,
  aServiceAccount,
  eventually,
  expectCleanLog,
  install,
  type Installation,
  type ManagerProcess,
  mountSecret,
  QUICK_TIMINGS,
  TestNamespace,
  trustIn,
} from '@brickyard/test-kit';
import { corporateNetwork } from './testing/corporate-network';

// One manager serves all of these tests, in order. East is behind the proxy, and west is reached directly.
const [east, west] = [new FakeWorkspace(), new FakeWorkspace()];
const EAST = 'east.corp.test';
const VIA_TEAM = { workspaceRef: { name: 'team' } };
const job = aJob('settle', {}, VIA_TEAM);
const secrets: string[] = [];

let site: Installation;
let directory;
let network: Awaited<ReturnType<typeof corporateNetwork>>;
let manager: ManagerProcess;
let payments: TestNamespace, risk: TestNamespace, growth: TestNamespace;

beforeAll(async () => {
  site = await install();
  [payments, risk, growth] = await Promise.all([1, 2, 3].map(() => TestNamespace.create()));
  directory = await temporaryDirectory('brickyard-teams-');
  await mkdir(join(directory.path, 'workspace'));
  network = await corporateNetwork(directory.path, { east, direct: west, login: east });
  manager = await site.start({
    args: [
      ...site.confined,
      `--watch-namespaces=${payments.name},${risk.name},${growth.name}`,
      `--default-workspace-namespaces=${site.kube.name}`,
      `--allowed-hosts=${EAST},${network.direct}`,
      `--workspace-dir=${directory.path}/workspace`,
    ],
    env: { ...network.env, AZURE_AUTHORITY_HOST: 'https://login.corp.test/' },
    timings: { ...QUICK_TIMINGS, lastCredential: '1ms', strandedRelease: '100ms' },
  });
});
afterAll(async () => {
  await site?.close();
  network?.close();
  await directory?.remove();
});

it('acts for three teams in two workspaces, each as its own principal and at its own host', async () => {
  const [byToken, byEntra, byFederation] = [east, east, west].map(({ auth }) => auth.addPrincipal());
  const token = east.auth.issueToken(byToken);
  const { tenantId, clientSecret } = east.auth.addEntraClient(byEntra);
  secrets.push(token, clientSecret);
  west.auth.addFederationPolicy({ ...(await trustIn(growth)), principal: byFederation });
  const ref = { name: 'databricks', key: 'value' };
  const teams = [
    {
      kube: payments,
      workspace: east,
      principal: byToken,
      proof: aSecret('databricks', { value: token }),
      spec: { host: EAST, auth: { token: { secretKeyRef: ref } } },
    },
    {
      kube: risk,
      workspace: east,
      principal: byEntra,
      proof: aSecret('databricks', { value: clientSecret }),
      spec: { host: EAST, auth: { entra: { tenantId, clientId: byEntra, clientSecretRef: ref } } },
    },
    {
      kube: growth,
      workspace: west,
      principal: byFederation,
      proof: aServiceAccount(),
      spec: { host: network.direct, auth: { federation: { clientId: byFederation, audience: west.accountId } } },
    },
  ];

  const ids = await Promise.all(
    teams.map(async ({ kube, proof, spec }) => {
      await Promise.all([job, proof, aConnection('team', spec)].map((manifest) => kube.apply(manifest)));
      const id = await kube.applyReady(aJob('settle', { max_concurrent_runs: 2 }, VIA_TEAM));
      await kube.expectReady(aConnection('team', spec));
      return id;
    }),
  );

  for (const [index, { kube, workspace, principal }] of teams.entries()) {
    const isTheirs = (request) => [kube.name, ids[index]].some((mark) => JSON.stringify(request).includes(mark));
    const theirs = [east, west].flatMap((each) => each.requests.all(isTheirs));
    expect(workspace.job(ids[index])).toMatchObject({ creator: principal, settings: { max_concurrent_runs: 2 } });
    expect(new Set(theirs.map((request) => request.principal))).toEqual(new Set([principal]));
  }
  // A credential of the other workspace would show as no principal at all.
  const hasCredential = ({ route }) => !route.includes('/.well-known/');
  const callers = ({ requests }) =>
    new Set(requests.all(hasCredential).map(({ headers, principal }) => `${headers.host} ${principal}`));
  expect(callers(east)).toEqual(new Set([`${EAST} ${byToken}`, `${EAST} ${byEntra}`, `login.corp.test ${byEntra}`]));
  expect(callers(west)).toEqual(new Set([`${network.direct} ${byFederation}`]));
  expect(network.tunnels).toEqual(new Set([`${EAST}:443`, 'login.corp.test:443']));
  expect(await site.kube.controlPlane.kubectl(['get', 'dbxws', `--namespace=${growth.name}`])).toMatch(
    new RegExp(`team +True +InSync .*${west.workspaceId} +${byFederation}`),
  );
});

it('signs in to its own workspace from a token file that rotates, then through Entra, for the listed namespace alone', async () => {
  const { kube } = site;
  const [byFile, byEntra] = [east.auth.addPrincipal(), east.auth.addPrincipal()];
  const mounted = join(directory.path, 'workspace');
  const file = join(mounted, 'token');
  const mount = (variables) => mountSecret(mounted, { DATABRICKS_HOST: EAST, ...variables });
  const projected = async (account, audience) => {
    await kube.apply(aServiceAccount(account));
    const path = `/api/v1/namespaces/${kube.name}/serviceaccounts/${account}/token`;
    const { body } = await kube.controlPlane.request('POST', path, { body: { spec: { audiences: [audience] } } });
    secrets.push(body.status.token);
    return body.status.token;
  };
  const federate = (token) => mount({ DATABRICKS_CLIENT_ID: byFile, DATABRICKS_OIDC_TOKEN_FILEPATH: file, token });
  const distrust = east.auth.addFederationPolicy({ ...(await trustIn(kube, 'before')), principal: byFile });
  await federate(await projected('before', east.accountId));
  expect(east.job(await kube.applyReady(aJob('first'))).creator).toBe(byFile);

  distrust();
  east.auth.addFederationPolicy({ ...(await trustIn(kube, 'after')), principal: byFile });
  east.auth.expireAccessTokens();
  await kube.apply(aJob('second'));
  await kube.expectReason(aJob('second'), 'WorkspaceUnavailable', `subject system:serviceaccount:${kube.name}:before`);
  await federate(await projected('after', east.accountId));
  await kube.expectReady(aJob('second'));

  east.auth.addEntraFederation({ ...(await trustIn(kube, 'after')), principal: byEntra });
  const token = await projected('after', 'api://AzureADTokenExchange');
  await mount({ AZURE_TENANT_ID: east.tenantId, AZURE_CLIENT_ID: byEntra, AZURE_FEDERATED_TOKEN_FILE: file, token });
  await kube.expectObject(aJob('first'), ({ status }) => expect(status.workspace.principal).toBe(byEntra));
  expect(east.requests.last({ route: 'POST /{tenant}/oauth2/token', principal: byEntra }).headers.host).toBe(
    'login.corp.test',
  );

  await payments.apply(aJob('stowaway'));
  await payments.expectReason(aJob('stowaway'), 'WorkspaceUnavailable', '--default-workspace-namespaces');
});

it('may mint tokens only for ServiceAccounts named databricks', async () => {
  await growth.apply(aServiceAccount('deployer'));
  const mintFor = (account) =>
    growth.controlPlane.kubectl(['create', 'token', account, `--namespace=${growth.name}`], {
      kubeconfig: site.kubeconfig,
    });
  await expect(mintFor('deployer')).rejects.toThrow(/forbidden.*serviceaccounts\/token/);
  expect(await mintFor('databricks')).toMatch(/^eyJ/);
});

it('counts what it leaves behind with a namespace that has no credential left, and has logged no secret', async () => {
  const abandoned = () => manager.metric('brickyard_abandoned_objects_total{kind="Job"}');
  expect(await abandoned()).toBe(0);
  await risk.controlPlane.request('DELETE', `/api/v1/namespaces/${risk.name}`);
  await risk.delete(aSecret('databricks', {}));
  const { id } = (await risk.expectReason(job, 'WorkspaceUnavailable', 'kubectl label')).status;
  await risk.remove(job);

  await eventually(async () => expect(await abandoned()).toBe(1));
  expect(manager.logged('delete it in Databricks by hand')).toMatchObject({ id, workspace: `https://${EAST}` });
  expect(east.job(id)).toBeDefined();
  const issued = [east, west].flatMap(({ requests }) =>
    requests.all().flatMap(({ headers }) => headers.authorization?.split(' ')[1] ?? []),
  );
  expectCleanLog(manager, [...new Set([...secrets, ...issued]), 'eyJhbGci']);
  expect(manager.output()).not.toMatch(/RBAC/);
});
