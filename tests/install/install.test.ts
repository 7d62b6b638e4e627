import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { completed, user } from '#tests/support/events.ts';
import { lacks } from '#tests/support/prerequisite.ts';
import { scratchDir } from '#tests/support/scratch.ts';
import { Wingman } from '#tests/support/wingman.ts';

const ROOT = join(import.meta.dirname, '../..');
const NODE_24 = process.env.TEST_NODE_24;
const FIVE_MINUTES = 300_000;
const run = promisify(execFile);

/** Installs into an empty project with every install script off, and returns the command. */
async function install(spec: string) {
  const cwd = scratchDir();
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run('npm', ['install', '--ignore-scripts', '--prefer-offline', spec], { cwd });
  expect(existsSync(join(cwd, 'node_modules/vite'))).toBe(false);
  return join(cwd, 'node_modules/.bin/wingman');
}

async function expectMainJob(bin: string, node: string) {
  const wingman = Object.assign(await Wingman.create(), { bin, node });
  onTestFinished(() => wingman.dispose());
  const sessions = join(wingman.home, '.pi/agent/sessions/--shop--');
  mkdirSync(sessions, { recursive: true });
  copyFileSync(
    join(import.meta.dirname, 'pi-session.jsonl'),
    join(sessions, '2026-12-01T10-00-00-000Z_s1.jsonl'),
  );
  await wingman.start();

  await expect.poll(() => wingman.thread('pi:s1')).toMatchObject({ status: 'done', title: 'Fix the cart' });
  await wingman.emit('t:1', user('Go'), completed('Done.'));
  await expect.poll(async () => (await wingman.get('/v1/threads/t:1/ticks')).ticks.at(-1).runId).toBeTruthy();
  expect(await wingman.get('/')).toContain('<script type="module"');
  expect(await wingman.run(['connect', 'claude'])).toMatchObject({ code: 0 });
  await wingman.stop();
  expect(wingman.process!.exitCode).toBe(0);
}

test.skipIf(lacks('Node 24, named in TEST_NODE_24', NODE_24))(
  'a packed tarball runs on this Node and on Node 24',
  async () => {
    const folder = scratchDir();
    const { stdout } = await run('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: ROOT });
    const bin = await install(join(folder, stdout.trim()));
    for (const node of [process.execPath, NODE_24!]) await expectMainJob(bin, node);
  },
  FIVE_MINUTES,
);

test(
  'an install from git builds itself on its first run',
  async () => {
    const bin = await install(`git+file://${ROOT}`);
    // The build needs npm's own settings, which the product's clean environment lacks.
    await run(bin, ['--version'], { env: { ...process.env, npm_config_prefer_offline: 'true' } });
    await expectMainJob(bin, process.execPath);
  },
  FIVE_MINUTES,
);
