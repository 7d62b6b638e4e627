import { Author } from './author.ts';
import { Random } from './random.ts';

interface ToolUse {
  name: string;
  input: object;
  output: string;
  /** Claude Code saves most output a second time, in a form of its own. */
  toolUseResult: object;
}

/** Writes the lines of one Claude Code transcript, with the fields that version 2.1 saves. */
export class ClaudeSession {
  readonly id: string;
  readonly cwd: string;
  readonly author: Author;
  /** The time of the next line. */
  clock: () => number;
  readonly #random: Random;
  #parentUuid: string | null = null;

  constructor(seed: number, project: string, clock: () => number = Date.now) {
    this.#random = new Random(seed);
    this.author = new Author(this.#random);
    this.id = this.#random.uuid();
    this.cwd = `/home/dev/${project}`;
    this.clock = clock;
  }

  title(): string {
    return `${JSON.stringify({ type: 'ai-title', aiTitle: this.author.phrase(3, 6), sessionId: this.id })}\n`;
  }

  prompt(): string {
    const message = { role: 'user', content: this.author.paragraph() };
    return this.#line({ type: 'user', message, origin: { kind: 'human' }, permissionMode: 'default' });
  }

  /** A message in the middle of a turn. */
  remark(): string {
    return this.#reply({ type: 'text', text: this.author.paragraph(2) }, 'tool_use');
  }

  /** The message that ends a turn. */
  report(): string {
    return this.#reply({ type: 'text', text: this.author.report() }, 'end_turn');
  }

  toolUse(): string {
    const { name, input, output, toolUseResult } = this.#pickTool();
    const id = `toolu_01${this.#token()}`;
    const content = [{ tool_use_id: id, type: 'tool_result', content: output }];
    return (
      this.#reply({ type: 'tool_use', id, name, input }, 'tool_use') +
      this.#line({ type: 'user', message: { role: 'user', content }, toolUseResult })
    );
  }

  turn(): string {
    const random = this.#random;
    const prompt = this.prompt();
    const steps = random.several(1, 10, () => (random.chance(0.4) ? this.remark() : '') + this.toolUse());
    const ending = { type: 'system', subtype: 'turn_duration', durationMs: random.between(5000, 300_000) };
    return prompt + steps.join('') + this.report() + this.#line(ending);
  }

  #pickTool(): ToolUse {
    const { author } = this;
    const filePath = `${this.cwd}/${author.path()}`;
    const kind = this.#random.pick(['Read', 'Read', 'Bash', 'Bash', 'Edit', 'Grep'] as const);
    if (kind === 'Read') {
      const lines = author.code(10, 150);
      const file = { filePath, content: lines.join('\n'), numLines: lines.length, startLine: 1 };
      const output = lines.map((line, index) => `${index + 1}\t${line}`).join('\n');
      return { name: kind, input: { file_path: filePath }, output, toolUseResult: { type: 'text', file } };
    }
    if (kind === 'Bash') {
      const input = { command: `npm test -- ${author.path()}`, description: author.phrase(3, 6) };
      const stdout = author.testOutput();
      return { name: kind, input, output: stdout, toolUseResult: { stdout, stderr: '', interrupted: false } };
    }
    if (kind === 'Edit') {
      const [oldString, newString] = [author.code(1, 12).join('\n'), author.code(1, 20).join('\n')];
      const input = { file_path: filePath, old_string: oldString, new_string: newString };
      const output = `The file ${filePath} has been updated successfully.`;
      return { name: kind, input, output, toolUseResult: { filePath, oldString, newString } };
    }
    const content = author
      .code(2, 25)
      .map((line, index) => `${author.path()}:${index + 1}:${line}`)
      .join('\n');
    return { name: kind, input: { pattern: author.name() }, output: content, toolUseResult: { content } };
  }

  #token(): string {
    return this.#random.hex(8) + this.#random.hex(8) + this.#random.hex(6);
  }

  #reply(block: object, stop_reason: string): string {
    const usage = {
      input_tokens: this.#random.between(1, 9),
      cache_creation_input_tokens: this.#random.between(100, 3000),
      cache_read_input_tokens: this.#random.between(14_000, 150_000),
      output_tokens: this.#random.between(20, 900),
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: 'standard',
      cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 0 },
    };
    const head = {
      id: `msg_01${this.#token()}`,
      type: 'message',
      role: 'assistant',
      model: 'claude-opus-4-5',
    };
    const message = { ...head, content: [block], stop_reason, stop_sequence: null, usage };
    return this.#line({ message, requestId: `req_01${this.#token()}`, type: 'assistant' });
  }

  #line(record: object): string {
    const uuid = this.#random.uuid();
    const line = JSON.stringify({
      parentUuid: this.#parentUuid,
      isSidechain: false,
      ...record,
      uuid,
      timestamp: new Date(this.clock()).toISOString(),
      userType: 'external',
      entrypoint: 'cli',
      cwd: this.cwd,
      sessionId: this.id,
      version: '2.1.358',
      gitBranch: 'main',
    });
    this.#parentUuid = uuid;
    return `${line}\n`;
  }
}
