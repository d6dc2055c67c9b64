import { isDeepStrictEqual } from 'node:util';
import type { LoggedRequest } from '@brickyard/fake-databricks';
import { kinds } from '../kinds';
import type { Kind, Write } from '../kinds/kind';
import { ourMarks } from '../kinds/marks';
import { INSTANCE, type Moment, Remote, type Slot } from '../world/ledger';
import type { Operation } from '../world/operations';
import type { Process } from '../world/process';
import type { World } from '../world/world';
import type { Breach } from './breach';
import { judgeIgnoredField } from './ignored-fields';
import { isRestrained, orphans } from './restraint';

/** Follows one request to Databricks, and judges it by what the workspace held before and after. */
export class Witness {
  readonly #world: World;
  readonly #operation: string;
  readonly #target?: string;
  readonly #token: string;
  readonly #sentAt: number;
  readonly #isWrite: boolean;
  readonly #sent: Moment;
  #inPlay?: Map<Slot, any[]>;
  #seen?: Map<string, any>;
  #reads?: Map<string, Moment>;
  #before?: Map<Remote, any>;
  #idsBefore?: string[];

  constructor({ world, seen }: Process, { name, target, isWrite }: Operation, token: string) {
    this.#world = world;
    this.#operation = name;
    this.#target = target;
    this.#token = token;
    this.#isWrite = isWrite;
    this.#sentAt = world.clock.now();
    this.#sent = world.now();
    if (!this.#isWrite) return;
    this.#inPlay = new Map(world.slots.map((slot) => [slot, [...slot.inPlay]]));
    this.#seen = new Map(seen);
    this.#reads = new Map(world.reads);
  }

  get #kind() {
    return kinds.find(({ operations }) => operations.test(this.#operation));
  }

  arrives() {
    const kind = this.#kind;
    if (!this.#isWrite || !kind) return;
    const { workspace } = this.#world;
    if (kind.creates.includes(this.#operation)) this.#idsBefore = kind.ids(workspace);
    if (!this.#idsBefore || kind.isPath) {
      this.#before = new Map(this.#world.remotesOf(kind).map((remote) => [remote, this.#world.view(remote)]));
    }
  }

  served({ query, body, acted }: LoggedRequest, { abandoned, isEmpty, isHeard }: Record<string, boolean>) {
    if (this.#operation.startsWith('records/')) return;
    const world = this.#world;
    const kind = this.#kind;
    if (!this.#isWrite) {
      if (kind) this.#looked(kind, this.#target ?? query[kind.idField], { acted, isEmpty, isHeard });
    } else if (!kind) {
      throw new Error(`No kind of the simulation knows ${this.#operation}`);
    } else {
      const newId = this.#idsBefore && kind.ids(world.workspace).find((each) => !this.#idsBefore!.includes(each));
      const name = newId && kind.nameInCreate(body, newId);
      if (name) return this.#created(world.creator(kind.type.kind, name), newId, body);
      if (this.#idsBefore && !(kind.isPath && acted)) return;
      const target = this.#target ?? String(body![kind.idField]);
      const [remote, before] = [...this.#before!].find(([{ id }]) => id === target) ?? [];
      if (remote && before) this.#wrote(remote, { before, body, acted, abandoned });
    }
  }

  #looked(kind: Kind, id: unknown, { acted, isEmpty, isHeard }: Record<string, boolean>) {
    const world = this.#world;
    const isRead = kind.read === this.#operation;
    if (isRead && acted) world.reads.set(`${kind.type.kind.toLowerCase()} ${id}`, world.now());
    if (!isRead && !(isEmpty && this.#operation.endsWith('/list'))) return;
    for (const remote of world.remotesOf(kind).filter((each) => !isRead || each.id === id)) {
      if (isEmpty) remote.deny(world.now());
      else if (acted && isHeard) remote.show();
    }
  }

  #judgeSender({ remote, sender: object, breach }: Write) {
    const what = `${this.#operation} went to ${remote.label}`;
    if (isRestrained(object, this.#sentAt)) breach({ invariant: 'no write under restraint', what });
    if (this.#world.tokens.includes(this.#token) !== (object.spec.workspaceRef !== undefined)) {
      breach({ invariant: 'the right credential', what: `${what} with the token of another connection` });
    }
  }

  /** A write can be under way while the object that sent it is renamed. */
  #senderTo({ slot }: Remote): Slot {
    return slot.formerly && !this.#seen!.has(slot.label) ? slot.formerly : slot;
  }

  #inPlayFor(remote: Remote) {
    return this.#inPlay!.get(this.#senderTo(remote))!;
  }

  #created(slot: Slot, id: string, body) {
    const world = this.#world;
    world.noticeDeletions();
    const earlier = slot.kind.twinOf
      ? slot.kind.twinOf(slot, body)
      : slot.live.find(({ ours, isStray }) => ours && !isStray);
    const remote = new Remote(slot, id, 'manager', this.#sent);
    remote.request = body;
    remote.unbound = slot.lostStatusSince(this.#sent);
    remote.orphaned = (slot.orphanedAt?.order ?? 0) > this.#sent.order;
    const write = this.#describe(remote, { body, before: undefined });
    this.#noteWritten(write);
    this.#judgeSender(write);
    slot.kind.judge?.(write);
    if (!earlier) return;
    earlier.hasTwin = remote.hasTwin = true;
    write.breach({
      invariant: slot.kind.twinOf ? 'one execution' : 'no duplicate',
      what: `${slot.label} got ${remote.label}, and already had ${earlier.id}`,
      remote: earlier,
    });
  }

  #wrote(remote: Remote, { before, body, acted, abandoned }) {
    const { slot } = remote;
    const marks = slot.kind.marksOf(before);
    const isOffered = this.#inPlayFor(remote).some(
      ({ spec: { adopt } }) =>
        (adopt ? adopt.id === remote.id : remote.wasAdopted) &&
        [undefined, INSTANCE, adopt?.takeOverFrom].includes(marks?.instance),
    );
    const write = this.#describe(remote, { before, body });
    this.#judgeSender(write);
    if (!remote.ours && !isOffered) {
      const whose = marks ? `instance ${marks.instance}` : 'nobody';
      const what = `${this.#operation} went to ${remote.label} (made by: ${remote.origin}; marked for ${whose})`;
      if (!write.breach({ invariant: 'no foreign write', what })) return;
    }
    if (!acted) return;
    // A path has no marks.
    remote.ours ||=
      slot.kind.isPath === true || isDeepStrictEqual(slot.kind.marksOf(write.after ?? before), ourMarks(slot));
    // Its sender has moved on, so to the manager this is a change by someone else.
    if (abandoned) this.#world.tampered(remote, slot.kind.partsIn(this.#operation, body));
    this.#noteWritten(write);
    for (const part of slot.kind.partsIn(this.#operation, body)) remote.writtenLate[abandoned ? 'add' : 'delete'](part);
    if (!write.after) this.#deleted(write);
    slot.kind.judge?.(write);
    judgeIgnoredField(write);
    if (abandoned || this.#operation.endsWith('/resize')) return;
    for (const part of slot.kind.partsIn(this.#operation, body)) remote.changedUnseen.delete(part);
  }

  #deleted({ remote, inPlay, breach }: Write) {
    remote.died = this.#world.now();
    if (!inPlay.some((object) => object.metadata.deletionTimestamp && !orphans(object))) {
      breach({ invariant: 'no unasked disruption', what: `${remote.label} was deleted` });
    } else if (remote.slot.heir?.awaits(remote)) {
      breach({ invariant: 'no unasked disruption', what: `${remote.label} was deleted in a rename` });
    }
  }

  #noteWritten({ remote, operation, body }: Write) {
    for (const part of remote.slot.kind.partsIn(operation, body)) {
      remote.written.set(part, this.#world.now());
      if (part !== 'settings') remote.inherited.delete(part);
    }
  }

  #describe(remote: Remote, { before, body }): Write {
    const world = this.#world;
    const { slot } = remote;
    const write = { sent: this.#sent, read: this.#reads!.get(remote.label), before, body };
    return {
      sender: this.#seen!.get(this.#senderTo(remote).label),
      world,
      workspace: world.workspace,
      operation: this.#operation,
      sent: this.#sent,
      remote,
      body,
      before,
      after: world.view(remote),
      inPlay: this.#inPlayFor(remote),
      breach: (breach: Breach) => world.report({ slot, remote, write, ...breach }),
    };
  }
}
