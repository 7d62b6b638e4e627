import type { Change, ChangeFeed } from '#domain/changes.ts';
import type { Prisma } from '../generated/sqlite/client.ts';

/** Both databases' clients are generated from one schema, so SQLite's types describe either. */
export type Queries = Prisma.TransactionClient;
export type Dialect = 'sqlite' | 'postgresql';
export type Row = Record<string, string | number | boolean | null>;

export interface Transaction {
  prisma: Queries;
  /** Inserts many rows at little cost. With `replaceOn`, a row with the same values there is overwritten. */
  insertMany(table: Prisma.ModelName, rows: Row[], replaceOn?: string[]): Promise<void>;
  /** Keeps other transactions that name any of these keys out until this one ends. */
  lock(keys: string[]): Promise<void>;
  /** Tells every process, once this transaction has committed. */
  announce(change: Change): void;
}

export interface Database {
  dialect: Dialect;
  /** For reads outside a transaction. */
  prisma: Queries;
  /** Runs `work` in one transaction. Keep it short, and await nothing in it but the database. */
  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  changes: ChangeFeed;
  close(): Promise<void>;
}

export interface DatabaseOptions {
  /** A file path, or `postgresql://…`. */
  url: string;
  /** Refuses writes and runs no migration. */
  readOnly?: boolean;
}

/** The parts of a bulk insert that both databases spell alike. */
export function insertClauses(table: string, columns: string[], replaceOn?: string[]): [string, string] {
  const list = (names: string[]): string => names.map((name) => `"${name}"`).join(', ');
  const updates = columns
    .filter((name) => !replaceOn?.includes(name))
    .map((name) => `"${name}" = excluded."${name}"`);
  const conflict = replaceOn ? `ON CONFLICT (${list(replaceOn)}) DO UPDATE SET ${updates.join(', ')}` : '';
  return [`INSERT INTO "${table}" (${list(columns)})`, conflict];
}
