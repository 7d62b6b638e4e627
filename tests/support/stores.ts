import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { DEFAULT_POLICY } from '#domain/status/policy.ts';
import { openDatabase } from '#prisma/database/open.ts';
import { createStores } from '#prisma/stores.ts';
import type { ThreadStoreOptions } from '#prisma/threads/context.ts';
import { scratchDir } from './scratch.ts';

/** A new, empty database: on the PostgreSQL server that `TEST_POSTGRES_URL` names, or else SQLite. */
export async function scratchDatabaseUrl(): Promise<string> {
  const server = process.env.TEST_POSTGRES_URL;
  if (!server) return join(scratchDir(), 'wingman.db');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client({ connectionString: server });
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`);
  await admin.end();
  return Object.assign(new URL(server), { pathname: `/${name}` }).href;
}

/** Real stores on a new database, closed when the current test ends. */
export async function openTestStores(options: Partial<ThreadStoreOptions> = {}) {
  const db = await openDatabase({ url: await scratchDatabaseUrl() });
  onTestFinished(() => db.close());
  return { db, ...createStores(db, { policy: DEFAULT_POLICY, ...options }) };
}
