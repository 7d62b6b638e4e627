import { join } from 'node:path';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { scratchDir } from '#tests/support/scratch.ts';
import { openTestStores } from '#tests/support/stores.ts';
import { Prisma } from '../generated/sqlite/browser.ts';
import { openDatabase } from './open.ts';

test('the migrations make every table and column of the schema', async () => {
  const { db } = await openTestStores();
  for (const table of Object.values(Prisma.ModelName)) {
    const columns = Object.keys(Prisma[`${table}ScalarFieldEnum`]).map((name) => `t."${name}"`);
    expect(await db.prisma.$queryRawUnsafe(`SELECT ${columns.join()} FROM "${table}" t`), table).toEqual([]);
  }
});

test('a database of a newer release is refused', async () => {
  const url = join(scratchDir(), 'wingman.db');
  await (await openDatabase({ url })).close();
  const connection = new Sqlite(url);
  connection.exec(`INSERT INTO "_Migration" VALUES ('99990101000000_future')`);
  connection.close();
  await expect(openDatabase({ url })).rejects.toThrow('written by a newer Wingman');
});
