import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { inVenv } from './venv.ts';

type Sent = { chat: string; topic: string | null; replyTo: string | null; text: string };

/** Everything that would make Hermes download, look up or call anything but the scripted model is off. */
const offlineConfig = (modelUrl: string) => `
model: { provider: custom, default: mock-1, base_url: "${modelUrl}", api_key: dummy, context_length: 128000 }
platforms: { testchat: { enabled: true } }
plugins:
  enabled: [testchat]
approvals: { mode: manual, destructive_slash_confirm: false }
agent: { api_max_retries: 1 }
security: { tirith_enabled: false, allow_lazy_installs: false }
model_catalog: { enabled: false }
curator: { enabled: false }
auxiliary: { title_generation: { enabled: false } }
memory:
  nudge_interval: 5
skills: { creation_nudge_interval: 0 }
`;

/** A real Hermes gateway on a scratch home. Ann and Bob may talk to it. */
export class Gateway {
  readonly home: string;
  readonly sent: Sent[] = [];
  readonly #userHome: string;
  #process: ChildProcess | undefined;
  #socket: Socket | undefined;

  constructor(userHome: string, modelUrl: string) {
    this.#userHome = userHome;
    this.home = join(userHome, '.hermes');
    cpSync(join(import.meta.dirname, 'testchat'), join(this.home, 'plugins/testchat'), { recursive: true });
    writeFileSync(join(this.home, 'config.yaml'), offlineConfig(modelUrl));
  }

  get log(): string {
    return readFileSync(join(this.home, 'logs/agent.log'), 'utf8');
  }

  async start(extra: Record<string, string> = {}): Promise<void> {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const env = {
      HOME: this.#userHome,
      HERMES_HOME: this.home,
      PATH: '/usr/bin:/bin',
      AWS_EC2_METADATA_DISABLED: 'true',
      TESTCHAT_PORT: `${(server.address() as AddressInfo).port}`,
      TESTCHAT_ALLOWED_USERS: 'ann,bob',
      TESTCHAT_HOME_CHANNEL: 'home',
      ...extra,
    };
    const child = spawn(inVenv('hermes'), ['gateway', 'run'], { env, cwd: this.#userHome, detached: true });
    this.#process = child;
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const [socket] = await Promise.race([once(server, 'connection'), once(child, 'exit')]);
    server.close();
    if (child.exitCode !== null) throw new Error(`Hermes did not start:\n${output}`);
    this.#socket = socket as Socket;
    createInterface(this.#socket)
      .on('line', (line) => this.sent.push(JSON.parse(line)))
      .on('error', () => {});
  }

  async kill(): Promise<void> {
    const child = this.#process;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    process.kill(-child.pid!, 'SIGKILL');
    await once(child, 'exit');
  }

  /** A topic in a person's private chat, or in a group. */
  topic(topic: string, { user = 'ann', group = '' } = {}) {
    const chat = group || `dm-${user}`;
    const type = group ? 'group' : 'dm';
    return {
      id: `hermes:agent:main:testchat:${type}:${chat}:${topic}`,
      /** Returns the message's id. */
      say: (text: string, extra: object = {}): string => {
        const id = randomUUID();
        this.#socket!.write(`${JSON.stringify({ id, chat, type, user, topic, text, ...extra })}\n`);
        return id;
      },
      replies: (): Sent[] => this.sent.filter((sent) => sent.chat === chat && sent.topic === topic),
    };
  }
}
