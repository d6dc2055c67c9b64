import { story } from '../testing/operator';
import { applyRunning, etl, expectSettled, INSTALL, NEWER, pypi, stopInUi, UNINSTALL } from './testing/fixtures';

const withLibraries = (...names) => etl({}, { libraries: pypi(...names) });
const statesOf = (workspace, id) =>
  Object.fromEntries(workspace.cluster(id).libraries.map(({ library, status }) => [library.pypi.package, status]));

it.concurrent(
  "adds, restores and removes its own libraries, and leaves others' alone",
  story(async (tools) => {
    const { kube, workspace, operator, expectQuiet } = tools;
    const id = await applyRunning(tools, withLibraries('polars', 'duckdb'));
    workspace.ui.installLibraries(id, pypi('theirs'));
    workspace.ui.uninstallLibraries(id, pypi('polars'));
    await kube.expectEvent(etl(), 'DriftRepaired', 'libraries[pypi:polars]');

    await operator.restart();
    await applyRunning(tools, withLibraries('arrow', 'polars'));
    await expectQuiet(etl());
    expect(statesOf(workspace, id)).toEqual({
      polars: 'INSTALLED',
      arrow: 'INSTALLED',
      theirs: 'INSTALLED',
      duckdb: 'UNINSTALL_ON_RESTART',
    });

    await applyRunning(tools);
    expect(workspace.requests.last(UNINSTALL).body.libraries).toEqual(pypi('polars', 'arrow'));
    expect(workspace.cluster(id).restarts).toBe(0);
  }),
);

it.concurrent(
  "names a library that fails, without its address's password, and recovers when it is removed",
  story(async (tools) => {
    const { kube, workspace } = tools;
    workspace.ui.failLibrary('broken', 'No matching distribution');
    const libraries = [...pypi('polars'), { whl: 's3://user:hunter2@bucket/broken.whl?token=hunter2' }];
    await kube.apply(etl({}, { libraries }));
    const { status } = await kube.expectReason(
      etl(),
      'Rejected',
      'whl:s3://bucket/broken.whl (No matching distribution)',
    );
    expect(JSON.stringify([status, await kube.events()])).not.toContain('hunter2');

    await applyRunning(tools, withLibraries('polars'));
    expect(workspace.requests.count(INSTALL)).toBe(1);
  }),
);

it.concurrent(
  'edits the settings and libraries of a stopped cluster without starting it',
  story(async (tools) => {
    const { kube, workspace, expectQuiet } = tools;
    const id = await applyRunning(tools, withLibraries('polars'));
    await stopInUi(tools, id);
    await kube.applyReady(etl({ spark_version: NEWER }, { libraries: pypi('duckdb') }));
    await expectQuiet(etl());

    expect(statesOf(workspace, id)).toEqual({ polars: 'UNINSTALL_ON_RESTART', duckdb: 'PENDING' });
    expect(workspace.cluster(id)).toMatchObject({ state: 'TERMINATED', starts: 0, settings: { spark_version: NEWER } });
  }),
);

it.concurrent(
  'waits quietly for a start where a stopped cluster takes no libraries',
  story(
    async (tools) => {
      const { kube, workspace, expectQuiet } = tools;
      const id = await applyRunning(tools);
      await stopInUi(tools, id);
      await kube.apply(withLibraries('polars'));
      await kube.expectReason(etl(), 'PendingRestart', 'when it next runs');
      await expectQuiet(etl());

      workspace.ui.startCluster(id);
      await expectSettled(tools);
      expect(statesOf(workspace, id)).toEqual({ polars: 'INSTALLED' });
    },
    { workspace: { switches: { installOnTerminatedCluster: 'invalidState' } } },
  ),
);
