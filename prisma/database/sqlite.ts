import Sqlite from 'libsql';
import { type Change, createChangeBus } from '#domain/changes.ts';
import { codeOf, messageOf, UserError } from '#domain/errors.ts';
import { MINUTE } from '#domain/time.ts';
import { PrismaClient } from '../generated/sqlite/client.ts';
import {
  type Database,
  type DatabaseOptions,
  insertClauses,
  type Queries,
  type Transaction,
} from './database.ts';
import { CREATE_MIGRATION_LOG, pendingMigrations, READ_MIGRATION_LOG } from './migrations.ts';
import { outageOf } from './outage.ts';
import { SqliteAdapter, WAIT_FOR_LOCKS } from './sqlite-adapter.ts';

function connect({ url, readOnly }: DatabaseOptions): Sqlite.Database {
  const connection = new Sqlite(url);
  connection.exec(`${WAIT_FOR_LOCKS}; PRAGMA cache_size = -16000`);
  if (readOnly) {
    connection.exec('PRAGMA query_only = ON');
    return connection;
  }
  connection.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; ${CREATE_MIGRATION_LOG}`);
  const log = connection.prepare(READ_MIGRATION_LOG).all() as { name: string }[];
  for (const script of pendingMigrations('sqlite', log)) connection.exec(`BEGIN IMMEDIATE; ${script} COMMIT`);
  return connection;
}

function connectOrExplain(options: DatabaseOptions): Sqlite.Database {
  try {
    return connect(options);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const isDamaged = /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error) ?? '');
    const cause = isDamaged
      ? 'It is damaged. Put a backup in its place, or move it away to start afresh.'
      : (outageOf(error) ?? messageOf(error));
    throw new UserError(`Cannot open ${options.url}. ${cause}`);
  }
}

function transactionOn(prisma: Queries, announced: Change[]): Transaction {
  return {
    prisma,
    async insertMany(table, rows, replaceOn) {
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]);
      const [insert, conflict] = insertClauses(table, columns, replaceOn);
      const values = columns.map((name) => `value ->> '${name}'`).join(', ');
      // `WHERE true` keeps the parser from reading ON CONFLICT as a join condition.
      const sql = `${insert} SELECT ${values} FROM json_each(?) WHERE true ${conflict}`;
      await prisma.$executeRawUnsafe(sql, JSON.stringify(rows));
    },
    // SQLite runs one write transaction at a time.
    lock: async () => {},
    announce: (change) => announced.push(change),
  };
}

export function openSqlite(options: DatabaseOptions): Database {
  const prisma = new PrismaClient({
    adapter: new SqliteAdapter(connectOrExplain(options)),
    transactionOptions: { maxWait: MINUTE, timeout: MINUTE },
  });
  const changes = createChangeBus();
  return {
    dialect: 'sqlite',
    prisma,
    changes,
    async write(work) {
      const announced: Change[] = [];
      const result = await prisma.$transaction((tx) => work(transactionOn(tx, announced)));
      for (const change of announced) changes.publish(change);
      return result;
    },
    close: () => prisma.$disconnect(),
  };
}
