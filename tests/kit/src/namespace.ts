import { randomUUID } from 'node:crypto';
import { API_VERSION, DEFAULT_WORKSPACE_LABEL, resources } from '@brickyard/api';
import { type ControlPlane, sharedControlPlane } from '@brickyard/control-plane';
import { conditionOf, expectCoherentConditions } from './conditions';
import { eventually } from './eventually';

/** A namespace of one test on a real API server. A method names an object by any manifest of it. */
export class TestNamespace {
  private constructor(
    readonly controlPlane: ControlPlane,
    readonly name: string,
  ) {}

  static async create(controlPlane?: ControlPlane, name = `test-${randomUUID().slice(0, 8)}`) {
    const namespace = new TestNamespace(controlPlane ?? (await sharedControlPlane()), name);
    await namespace.#send('POST', '/api/v1/namespaces', { body: { metadata: { name } } });
    return namespace;
  }

  /** Labels it as an administrator does, so that it may use the manager's own workspace. null removes the label. */
  allowDefaultWorkspace(value: string | null = 'true') {
    const labels = { [DEFAULT_WORKSPACE_LABEL]: value };
    return this.#send('PATCH', `/api/v1/namespaces/${this.name}`, { body: { metadata: { labels } } });
  }

  /** Server-side apply with strict validation, so a field that the manifest no longer has is removed. */
  apply(manifest) {
    return this.#send('PATCH', `${this.#pathOf(manifest)}?fieldManager=test&force=true&fieldValidation=Strict`, {
      body: manifest,
      contentType: 'application/apply-patch+yaml',
    });
  }

  create(manifest) {
    return this.#send('POST', `${this.#collectionOf(manifest.kind)}?fieldValidation=Strict`, { body: manifest });
  }

  patch(manifest, mergePatch, subresource = '') {
    return this.#send('PATCH', [this.#pathOf(manifest), subresource].filter(Boolean).join('/'), { body: mergePatch });
  }

  async get(manifest) {
    const { status, body } = await this.controlPlane.request('GET', this.#pathOf(manifest));
    if (status !== 200 && status !== 404) throw new Error(body.message);
    return status === 200 ? body : undefined;
  }

  async list(kind) {
    return (await this.#send('GET', this.#collectionOf(kind))).items;
  }

  /** Only asks for the deletion. */
  delete(manifest) {
    return this.#send('DELETE', this.#pathOf(manifest));
  }

  /** Deletes it and waits until it is gone. */
  async remove(manifest) {
    await this.delete(manifest);
    await this.expectGone(manifest);
  }

  /** Gone without the manager's say, as when etcd is lost. */
  async erase(manifest) {
    await this.patch(manifest, { metadata: { finalizers: null } });
    await this.remove(manifest);
  }

  async expectGone(manifest) {
    await eventually(async () => expect(await this.get(manifest)).toBeUndefined());
  }

  /** Waits until the present generation is reported with this reason, and gives the object. */
  async expectReason(manifest, reason, message: string | RegExp = '') {
    const object = await this.expectObject(manifest, (object) => {
      expect(conditionOf(object)).toMatchObject({ reason, observedGeneration: object.metadata.generation });
      expect(conditionOf(object).message).toMatch(message);
    });
    expectCoherentConditions(object);
    return object;
  }

  expectReady(manifest) {
    return this.expectReason(manifest, manifest.kind === 'Run' ? 'Succeeded' : 'InSync');
  }

  /** Applies it, waits until it is Ready, and gives its id in Databricks. */
  async applyReady(manifest) {
    await this.apply(manifest);
    return (await this.expectReady(manifest)).status.id;
  }

  /** Waits until `check` passes on the object, and gives the object. */
  expectObject(manifest, check) {
    return eventually(async () => {
      const object = await this.get(manifest);
      expect(object).toBeDefined();
      check(object);
      return object;
    });
  }

  async events(manifest?) {
    const isAbout = ({ kind, name }) => !manifest || (kind === manifest.kind && name === manifest.metadata.name);
    return (await this.list('Event')).filter(({ involvedObject }) => isAbout(involvedObject));
  }

  expectEvent(manifest, reason, message: string | RegExp = '') {
    const wanted = expect.objectContaining({
      reason,
      message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
    });
    return eventually(async () => expect(await this.events(manifest)).toContainEqual(wanted));
  }

  #collectionOf(kind) {
    const type = resources.find((each) => each.kind === kind);
    if (!type) return `/api/v1/namespaces/${this.name}/${kind.toLowerCase()}s`;
    return `/apis/${API_VERSION}${type.namespaced ? `/namespaces/${this.name}` : ''}/${type.plural}`;
  }

  #pathOf({ kind, metadata }) {
    return `${this.#collectionOf(kind)}/${metadata.name}`;
  }

  async #send(method, path, options?) {
    const { status, body } = await this.controlPlane.request(method, path, options);
    if (status >= 300) throw new Error(`${method} ${path}: ${body.message}`);
    return body;
  }
}
