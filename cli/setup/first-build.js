// An install from git with scripts turned off arrives unbuilt. It is built in a copy, so the build tools do not stay.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');
const copy = mkdtempSync(join(tmpdir(), 'wingman-build-'));
const staged = join(root, `dist-${process.pid}`);

console.error('Building Wingman for its first run…');
try {
  cpSync(root, copy, { recursive: true, filter: (path) => path !== join(root, 'node_modules') });
  execFileSync(process.execPath, [join(copy, 'cli/setup/prepare.js')], { stdio: ['ignore', 2, 2] });
  cpSync(join(copy, 'dist'), staged, { recursive: true });
  renameSync(staged, join(root, 'dist'));
} finally {
  for (const folder of [copy, staged]) rmSync(folder, { recursive: true, force: true });
}
