import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../ports/errors';
import { Listeners } from '../../ports/events';
import { Host } from '../../ports/host';
import { Settings } from '../../ports/settings';
import { inject, service } from '../../ports/token';
import { Ids } from '../../workspace/ids';
import { Workspaces } from '../../workspace/workspaces';
import { Link, type LinkEvents } from './link';
import { openChannel } from './private-socket';
import { PROTOCOL, Records, type Address, type WindowFacts, type WindowRecord } from './records';

/** Another window on the same port. */
export interface Peer {
  readonly record: WindowRecord;
  readonly link: Link;
}

/** How long a new window waits for a busy one to take note of it. */
const GREETING_MS = 2000;

/**
 * The other windows on this one's port. Each keeps a link to every other, so that whichever takes the port over
 * already knows them all, and learns of a death at once, with no polling.
 */
@service()
export class Peers {
  list: readonly Peer[] = [];
  readonly records: Records;
  private readonly started = performance.timeOrigin + performance.now();
  private readonly links = new Set<Link>();
  private own?: WindowRecord;
  private holdsPort = false;
  private written = Promise.resolve();
  private readonly changed = new Listeners();
  readonly onChange = this.changed.add;

  constructor(
    private readonly workspaces: Workspaces,
    private readonly ids: Ids,
    @inject(Settings) private readonly settings: Settings,
    @inject(Host) private readonly host: Host,
  ) {
    this.records = new Records(host.stateFolder);
    workspaces.onChange(() => void this.announce());
  }

  async ownFacts(): Promise<WindowFacts> {
    const workspaces = await this.workspaces.list({ audience: 'agent' });
    const { requireToken, readOnly, toolSets, deny, path } = this.settings.current;
    return {
      key: this.ids.windowKey,
      hasEditor: this.host.kind === 'vscode',
      started: this.started,
      workspaces,
      limits: { requireToken, readOnly, toolSets, deny },
      path,
      holdsPort: this.holdsPort,
    };
  }

  /** Links up with every window on the address's port. */
  async join(address: Address, run: LinkEvents['run']): Promise<void> {
    this.own = { ...address, version: PROTOCOL, facts: await this.ownFacts() };
    // Writing comes before reading, so that of two windows that start together at least one sees the other.
    await (this.written = this.records.write(this.own));
    const others = (await this.records.list()).filter(
      ({ port, name }) => port === address.port && name !== address.name,
    );
    const pings = await Promise.all(
      others.map(async (record) => {
        const socket = await openChannel(this.records, record, 'link');
        return socket ? [this.add(socket, run, record).ping()] : [];
      }),
    );
    await Promise.race([Promise.allSettled(pings.flat()), sleep(GREETING_MS, undefined, { ref: false })]);
    await this.announce();
  }

  /** Takes a connection to or from another window. Two that start together may have two. */
  add(socket: Duplex, run: LinkEvents['run'], record?: WindowRecord): Link {
    const link = new Link(socket, { run, changed: () => this.update() }, record);
    this.links.add(link);
    if (this.own) link.announce(this.own);
    this.update();
    return link;
  }

  async leave(): Promise<void> {
    const { own } = this;
    this.own = undefined;
    this.holdsPort = false;
    for (const link of this.links) link.close();
    await this.written.catch(() => undefined);
    if (own) await this.records.remove(own);
  }

  async claimPort(): Promise<void> {
    this.holdsPort = true;
    await this.announce();
  }

  private async announce(): Promise<void> {
    const facts = await this.ownFacts();
    if (!this.own || JSON.stringify(facts) === JSON.stringify(this.own.facts)) return;
    const own = (this.own = { ...this.own, facts });
    for (const link of this.links) link.announce(own);
    this.written = this.written
      .then(() => this.records.write(own))
      .catch((error: unknown) => this.host.log(`This window's record was not updated: ${messageOf(error)}`));
  }

  private update(): void {
    const byName = new Map<string, Peer>();
    for (const link of this.links) {
      if (link.closed) this.links.delete(link);
      else if (link.record) byName.set(link.record.name, { link, record: link.record });
    }
    this.list = [...byName.values()];
    this.changed.notify();
  }
}
