// `npm run migration -- NAME`: writes the SQL from the committed schema to the working one, for each database.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deriveSchema, DIALECTS, generateClients, PRISMA_DIR, prisma, readSchema } from './schemas.js';

/**
 * @param {string[]} args
 * @returns {string}
 */
function git(...args) {
  return execFileSync('git', args, { cwd: PRISMA_DIR, encoding: 'utf8' });
}

const name = process.argv[2] ?? '';
if (!/^[a-z][a-z0-9_]*$/.test(name))
  throw new Error('Name the migration, such as: npm run migration -- add_notes');

const files = git('ls-tree', '--name-only', 'HEAD', 'schema/').split('\n').filter(Boolean);
const committed = files.map((file) => git('show', `HEAD:./${file}`)).join('\n');
const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);

for (const dialect of DIALECTS) {
  const from = committed
    ? ['--from-schema', deriveSchema(committed, dialect, 'committed')]
    : ['--from-empty'];
  const sql = prisma(
    'migrate',
    'diff',
    ...from,
    '--to-schema',
    deriveSchema(readSchema(), dialect),
    '--script',
  );
  const folder = join(PRISMA_DIR, 'migrations', dialect, `${stamp}_${name}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'migration.sql'), sql);
  console.log(`Wrote ${folder}`);
}
generateClients();
