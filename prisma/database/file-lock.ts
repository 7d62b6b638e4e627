import Sqlite from 'libsql';
import { codeOf } from '#domain/errors.ts';

/** A connection that is collected would give its lock up. */
const held: Sqlite.Database[] = [];

/**
 * Locks a file until this process ends, however it ends. Returns false if another process has it.
 * Node has no file locks of its own, so this borrows SQLite's.
 */
export function lockForLife(path: string): boolean {
  const connection = new Sqlite(path);
  try {
    connection.exec('PRAGMA journal_mode = OFF; BEGIN IMMEDIATE');
    held.push(connection);
    return true;
  } catch (error) {
    connection.close();
    if (codeOf(error) === 'SQLITE_BUSY') return false;
    throw error;
  }
}
