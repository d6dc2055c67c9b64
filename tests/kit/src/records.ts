import type { FakeWorkspace, LoggedRequest } from '@brickyard/fake-databricks';

const inRecordsFolder = (path: unknown) => typeof path === 'string' && /^\/Users\/[^/]+\/\.brickyard\//.test(path);

/** The request is about an ownership record, and not about what an object stands for. */
export const isAboutRecord = ({ query, body }: LoggedRequest) => inRecordsFolder(query.path ?? body?.path);

export const isAboutResource = (request: LoggedRequest) => !isAboutRecord(request);

/** The content of each ownership record in the workspace. */
export const recordsIn = (workspace: FakeWorkspace) =>
  workspace
    .objects()
    .filter(({ path }) => inRecordsFolder(path))
    .map(({ text }) => JSON.parse(text));

/** The notebooks and workspace files, without the ownership records. */
export const itemsIn = (workspace: FakeWorkspace) => workspace.objects().filter(({ path }) => !inRecordsFolder(path));

/** So that only marks are left to find things by. */
export const loseRecords = (workspace: FakeWorkspace) =>
  workspace.ui.deleteObject(`/Users/${workspace.principal}/.brickyard`);
