import { InvalidArgumentError } from 'commander';
import { addManifestOptions, EXIT_CODES, type ManifestFlags, writeManifests } from '../adoption/output';
import { addFileOptions, type CommandDefinition, type FileFlags } from '../command';
import { UserError } from '../errors';
import { readBundle } from './bundle/bundle';
import { draftsOf } from './drafts';
import { formOf, Inputs } from './inputs';
import { jobIn } from './job-forms';
import { otherKindIn } from './other-forms';

type Assignments = ReadonlyMap<string, string>;

interface Flags extends ManifestFlags, FileFlags {
  readonly var?: Assignments;
  readonly target?: string;
}

/** What the UI shows may have no id, though the thing exists. */
const CREATES_ANEW =
  'what came without an id is created when you apply it. If Databricks has it already, that is a second copy: use export';

/** Databricks' own program takes `a=1,b=2` too. */
function parseAssignments(text: string, earlier: Assignments = new Map()): Assignments {
  const pairs = text.split(/,(?=[\w.-]+=)/).map((pair) => {
    const [name, value] = pair.split(/=(.*)/s);
    if (!name || value === undefined) throw new InvalidArgumentError('Give NAME=VALUE.');
    return [name, value] as const;
  });
  return new Map([...earlier, ...pairs]);
}

export const convertCommand: CommandDefinition<Flags> = {
  name: 'convert',
  summary: "Turn Databricks' JSON or YAML, or a bundle, into manifests",
  details: `It takes jobs, pipelines, clusters and SQL warehouses. One that comes with its id is adopted in Observe mode; applying any other creates a new one. What cannot be carried over is listed with its file and line. It needs neither a cluster nor credentials.\n\n${EXIT_CODES}`,
  examples: {
    "A job from the UI's View as code": 'convert -f job.json > job.yaml',
    "One of a bundle's resource files": 'convert -f resources/settle.yml --var catalog=prod',
    'A whole bundle, with a file for each resource': 'convert -f databricks.yml --target prod --output-dir manifests',
  },
  declare(command) {
    addFileOptions(command, 'what to convert')
      .option('--var <name=value>', "the value of a bundle's variable. Repeatable", parseAssignments)
      .option('-t, --target <name>', "the bundle's target (default: its only one, or its default)");
    addManifestOptions(command);
  },
  run(invocation, _, flags) {
    if (!flags.filename) throw new UserError('name what to convert with -f, or give -f - for standard input');
    return writeManifests(invocation, flags, async (report) => {
      const inputs = new Inputs(invocation.stdin);
      const documents = await inputs.read(flags);
      const those = (form: string): typeof documents => documents.filter(({ value }) => formOf(value) === form);
      for (const other of those('other'))
        report.about(() => other.where()).warn('skipped: it is no job, pipeline, cluster, warehouse or bundle');

      const options = { target: flags.target, flags: flags.var ?? new Map(), environment: invocation.variables };
      const { resources, substitution } = await readBundle(those('bundle'), inputs, options, report);
      for (const document of documents) {
        const form = formOf(document.value);
        if (form === 'bundle' || form === 'other') continue;
        const resource = form === 'job' ? jobIn(document, report) : otherKindIn(form, document, report);
        resources.push(resource.id === undefined ? { ...resource, body: substitution.fill(resource.body) } : resource);
      }
      if (resources.length === 0) {
        report.print(invocation.err);
        throw new UserError(
          `found no job, pipeline, cluster or warehouse to convert in ${flags.filename?.join(', ') ?? ''}`,
        );
      }
      const drafts = draftsOf(resources, substitution, report);
      substitution.refuseUnusedFlags();
      if (drafts.some(({ id }) => id === undefined)) report.about(() => '').warn(CREATES_ANEW);
      return drafts;
    });
  },
};
