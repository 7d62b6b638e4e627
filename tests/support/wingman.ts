import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventsOf } from './events.ts';
import { freePort } from './ports.ts';

export const BIN = join(import.meta.dirname, '../../dist/wingman.js');

type Env = Record<string, string>;

/** The built product in a scratch home, with a clean environment. Call `dispose` when done. */
export class Wingman {
  /** Stands for the person's HOME. */
  readonly home = mkdtempSync(join(tmpdir(), 'wingman-test-'));
  readonly wingmanHome = join(this.home, '.wingman');
  readonly env: Env;
  process: ChildProcess | undefined;
  output = '';
  node = process.execPath;
  bin = BIN;
  readonly #groups: number[] = [];

  private constructor(env: Env) {
    const folders = [process.env.TEST_TEMPORAL_FOLDER, dirname(process.execPath), '/usr/bin', '/bin'];
    this.env = {
      HOME: this.home,
      PATH: folders.filter(Boolean).join(delimiter),
      WINGMAN_TOKEN: 'test-token',
      ...env,
    };
  }

  /** Not started yet, so that a test can lay out files first. */
  static async create(env: Env = {}): Promise<Wingman> {
    return new Wingman({
      WINGMAN_PORT: `${await freePort()}`,
      WINGMAN_TEMPORAL_PORT: `${await freePort()}`,
      ...env,
    });
  }

  static async start(env: Env = {}): Promise<Wingman> {
    return (await Wingman.create(env)).start();
  }

  get url(): string {
    return `http://127.0.0.1:${this.env.WINGMAN_PORT}`;
  }

  get token(): string {
    return this.env.WINGMAN_TOKEN!;
  }

  /** Runs a long-lived command in a process group of its own, and resolves once it says that it runs. */
  async start(...args: string[]): Promise<this> {
    const child = spawn(this.node, [this.bin, ...(args.length > 0 ? args : ['up'])], {
      env: this.env,
      detached: true,
    });
    this.process = child;
    this.#groups.push(child.pid!);
    this.output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (this.output += chunk));
    while (!this.output.includes('Ctrl-C')) {
      if (child.exitCode !== null || child.signalCode !== null)
        throw new Error(`Wingman did not start:\n${this.output}`);
      await sleep(10);
    }
    return this;
  }

  async untilTemporalIsUp(): Promise<void> {
    const giveUpAt = Date.now() + 60_000;
    while ((await this.get('/v1/health')).temporal?.state !== 'up') {
      if (Date.now() > giveUpAt) throw new Error(`Temporal did not come up:\n${this.output}`);
      await sleep(100);
    }
  }

  /** Runs a command to its end. */
  async run(args: string[], { input = '', env = {} }: { input?: string; env?: Env } = {}) {
    const child = spawn(this.node, [this.bin, ...args], { env: { ...this.env, ...env }, cwd: this.home });
    const result = { code: 0, stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (chunk) => (result.stdout += chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk) => (result.stderr += chunk));
    child.stdin.end(input);
    [result.code] = await once(child, 'close');
    return result;
  }

  async request(
    method: string,
    path: string,
    body?: unknown,
    token = this.token,
  ): Promise<{ status: number; body: any }> {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  }

  /** The body of a call that must succeed. */
  async call(method: string, path: string, body?: unknown): Promise<any> {
    const answer = await this.request(method, path, body);
    if (answer.status >= 300)
      throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  get(path: string): Promise<any> {
    return this.call('GET', path);
  }

  /** Posts partial events (see `events.ts`) to a thread. */
  emit(threadId: string, ...partials: Record<string, unknown>[]): Promise<any> {
    return this.call('POST', '/v1/events', { events: eventsOf(threadId, ...partials) });
  }

  /** The thread, or an error body while there is none; made for `expect.poll`. */
  async thread(threadId: string): Promise<any> {
    return (await this.request('GET', `/v1/threads/${encodeURIComponent(threadId)}`)).body;
  }

  /** Signals the main process alone, and waits for it to end. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    const child = this.process;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, 'exit');
  }

  /** `kill -9` of everything that it started, the Temporal server included. */
  async killAll(): Promise<void> {
    for (const group of this.#groups.splice(0)) {
      try {
        process.kill(-group, 'SIGKILL');
      } catch {
        // The group has already ended.
      }
    }
    await this.stop('SIGKILL');
  }

  async dispose(): Promise<void> {
    await this.killAll();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
