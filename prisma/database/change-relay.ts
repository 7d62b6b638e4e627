import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Change, ChangeBus } from '#domain/changes.ts';
import { SECOND } from '#domain/time.ts';
import type { Queries } from './database.ts';

const CHANNEL = 'wingman_changes';
/** A notification holds under 8,000 bytes, so changes travel in parts; one transaction's parts arrive together. */
const PART_LENGTH = 7800;

/** Carries changes between the processes that share a PostgreSQL database. */
export class ChangeRelay {
  readonly #url: string;
  readonly #bus: ChangeBus;
  readonly #origin = randomUUID();
  #client: pg.Client | null = null;
  #retry: NodeJS.Timeout | undefined;
  #parts: string[] = [];

  private constructor(url: string, bus: ChangeBus) {
    this.#url = url;
    this.#bus = bus;
  }

  static async open(url: string, bus: ChangeBus): Promise<ChangeRelay> {
    const relay = new ChangeRelay(url, bus);
    await relay.#listen();
    return relay;
  }

  /** PostgreSQL delivers these if, and when, the transaction commits. */
  async send(tx: Queries, changes: Change[]): Promise<void> {
    if (changes.length === 0) return;
    const text = Buffer.from(JSON.stringify(changes)).toString('base64');
    const count = Math.ceil(text.length / PART_LENGTH);
    const parts = Array.from({ length: count }, (_, index) => {
      return `${this.#origin} ${count - index - 1} ${text.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH)}`;
    });
    await tx.$executeRaw`SELECT pg_notify(${CHANNEL}, part) FROM unnest(${parts}::text[]) AS part`;
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = null;
    clearTimeout(this.#retry);
    await client?.end();
  }

  async #listen(): Promise<void> {
    const client = new pg.Client({ connectionString: this.#url, keepAlive: true });
    this.#client = client;
    this.#parts = [];
    client.on('notification', ({ payload = '' }) => this.#receive(payload));
    // A broken connection also ends, which is handled below.
    client.on('error', () => {});
    client.once('end', () => {
      if (this.#client === client) this.#retry = setTimeout(() => this.#listenAgain(), SECOND);
    });
    await client.connect();
    await client.query(`LISTEN ${CHANNEL}`);
  }

  #listenAgain(): void {
    this.#listen().then(
      () => this.#bus.publish({ kind: 'gap' }),
      () => {},
    );
  }

  #receive(payload: string): void {
    const [origin, remaining, part = ''] = payload.split(' ');
    if (origin === this.#origin) return;
    this.#parts.push(part);
    if (remaining !== '0') return;
    const changes = JSON.parse(Buffer.from(this.#parts.splice(0).join(''), 'base64').toString()) as Change[];
    for (const change of changes) this.#bus.publish(change);
  }
}
