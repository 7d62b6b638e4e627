import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Sqlite from 'libsql';
import { messageOf } from '#domain/errors.ts';

export interface HermesSession {
  id: string;
  source: string;
  session_key: string | null;
  parent_session_id: string | null;
  end_reason: string | null;
  user_id: string | null;
  chat_id: string | null;
  chat_type: string | null;
  title: string | null;
  model_config: string | null;
}

export interface HermesMessage {
  id: number;
  session_id: string;
  role: string;
  /** Structured content is a NUL, `json:` and JSON. */
  content: string;
  tool_call_id: string | null;
  tool_calls: string | null;
  /** Epoch seconds. */
  timestamp: number;
  /** Set on group chatter that the agent only overheard. */
  observed: number | null;
}

export interface MessageRange {
  sessionIds: string[];
  afterId: number;
  throughId: number;
}

const PAGE = 300;

const SESSION_COLUMNS = [
  'session_key',
  'parent_session_id',
  'end_reason',
  'user_id',
  'chat_id',
  'chat_type',
  'title',
  'model_config',
];
const MESSAGE_COLUMNS = ['tool_call_id', 'tool_calls', 'observed'];

/** Hermes' `state.db`, read-only. The file is open only during a read. */
export class HermesState {
  readonly path: string;
  // Detaching lets go of the file at once, whereas a closed connection keeps it until it is collected.
  readonly #connection = new Sqlite(':memory:');

  constructor(path: string) {
    this.path = path;
    this.#connection.exec('PRAGMA busy_timeout = 250');
  }

  listSessions(): HermesSession[] {
    return this.#read(() =>
      this.#all(
        `SELECT id, source, ${this.#optional('sessions', SESSION_COLUMNS)} FROM sessions ORDER BY started_at`,
      ),
    );
  }

  /** The sessions with messages after `afterId`, most recently active first. */
  listActivity(afterId: number): { sessionId: string; lastId: number }[] {
    const sql = `SELECT session_id AS sessionId, max(id) AS lastId FROM messages WHERE id > ? GROUP BY 1 ORDER BY 2 DESC`;
    return this.#read(() => this.#all(sql, afterId));
  }

  /** The messages in order, a page at a time. */
  *pagesOf(range: MessageRange): Generator<HermesMessage[]> {
    for (
      let page = this.#page(range);
      page.length > 0;
      page = this.#page({ ...range, afterId: page.at(-1)!.id })
    ) {
      yield page;
      if (page.length < PAGE) return;
    }
  }

  #page({ sessionIds, afterId, throughId }: MessageRange): HermesMessage[] {
    const rows = this.#read(() =>
      this.#all<Omit<HermesMessage, 'content'> & { bytes: ArrayBuffer | null }>(
        // As text, content would end at its first NUL.
        `SELECT id, session_id, role, CAST(content AS BLOB) AS bytes, timestamp, ${this.#optional('messages', MESSAGE_COLUMNS)}
         FROM messages WHERE id IN (
           SELECT id FROM messages WHERE session_id IN (SELECT value FROM json_each(?)) AND id > ? AND id <= ?
           ORDER BY id LIMIT ?
         ) ORDER BY id`,
        JSON.stringify(sessionIds),
        afterId,
        throughId,
        PAGE,
      ),
    );
    return rows.map(({ bytes, ...row }) => ({ ...row, content: bytes ? Buffer.from(bytes).toString() : '' }));
  }

  close(): void {
    this.#connection.close();
  }

  #read<Row>(query: () => Row[]): Row[] {
    try {
      return existsSync(this.path) ? this.#whileAttached(query) : [];
    } catch (cause) {
      throw Object.assign(new Error(messageOf(cause), { cause }), { code: 'HERMES_STATE_UNREADABLE' });
    }
  }

  #whileAttached<Row>(query: () => Row[]): Row[] {
    // Even a read-only connection would create the write-ahead log. With none there, Hermes is not writing.
    const options =
      existsSync(`${this.path}-wal`) || existsSync(`${this.path}-journal`) ? '' : '&immutable=1';
    this.#connection.prepare('ATTACH ? AS hermes').run(`${pathToFileURL(this.path).href}?mode=ro${options}`);
    try {
      return query();
    } finally {
      this.#connection.exec('DETACH hermes');
    }
  }

  #all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#connection.prepare(sql).all(values) as Row[];
  }

  /** Selects NULL for each column that this version of Hermes lacks. */
  #optional(table: string, columns: string[]): string {
    const present = this.#all<{ name: string }>('SELECT name FROM pragma_table_info(?)', table);
    return columns
      .map((column) => (present.some(({ name }) => name === column) ? column : `NULL AS ${column}`))
      .join();
  }
}
