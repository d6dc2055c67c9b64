import { systemClock } from '@brickyard/clock';
import { type DatabricksError, WorkspaceClient, workspaceConfigFrom } from '..';

// A program, since Node reads NODE_EXTRA_CA_CERTS only as it starts. It creates two jobs for each set of variables.
async function createJobs(variables) {
  const options = { clock: systemClock, rateLimitScale: 1, version: '1', network: variables };
  const client = new WorkspaceClient(workspaceConfigFrom(variables)!, options);
  const { jobs } = client.session({ signal: new AbortController().signal, priority: 'high' });
  try {
    return [await jobs.create({}), await jobs.create({})];
  } catch (error) {
    return (error as DatabricksError).message;
  } finally {
    client.close();
  }
}

void Promise.all(JSON.parse(process.argv[2]!).map(createJobs)).then((results) => console.log(JSON.stringify(results)));
