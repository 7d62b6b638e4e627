import { join } from 'node:path';
import Sqlite from 'libsql';

const TABLES = `
  CREATE TABLE hermes.sessions (id TEXT PRIMARY KEY, source TEXT NOT NULL, user_id TEXT, session_key TEXT,
    chat_id TEXT, chat_type TEXT, model_config TEXT, parent_session_id TEXT, started_at REAL NOT NULL,
    end_reason TEXT, title TEXT);
  CREATE TABLE hermes.messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT NOT NULL, role TEXT NOT NULL,
    content TEXT, tool_call_id TEXT, tool_calls TEXT, timestamp REAL NOT NULL, observed INTEGER DEFAULT 0)`;

/** Writes the columns of Hermes' `state.db` that Wingman reads. Times are seconds after `start`. */
export class HermesStateFile {
  readonly #connection = new Sqlite(':memory:');
  readonly #start: number;
  #sessions = 0;

  constructor(home: string, start: number) {
    this.#start = start;
    this.#connection.prepare('ATTACH ? AS hermes').run(join(home, 'state.db'));
    this.#connection.exec(`PRAGMA hermes.journal_mode = WAL; PRAGMA hermes.synchronous = OFF; ${TABLES}`);
  }

  session(id: string, columns: object): void {
    this.#insert('sessions', { id, started_at: this.#start + this.#sessions++, ...columns });
  }

  message(session_id: string, seconds: number, role: string, content: string | null, columns = {}): void {
    this.#insert('messages', { session_id, timestamp: this.#start + seconds, role, content, ...columns });
  }

  /** Leaves no write-ahead log behind, like a Hermes that has stopped. */
  close(): void {
    this.#connection.exec('DETACH hermes');
  }

  #insert(table: string, row: object): void {
    const columns = Object.keys(row);
    const sql = `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    this.#connection.prepare(sql).run(Object.values(row));
  }
}
