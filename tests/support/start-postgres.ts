import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from './ports.ts';
import { lacks } from './prerequisite.ts';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function findPrograms(): string | undefined {
  const debian = existsSync(DEBIAN_VERSIONS)
    ? readdirSync(DEBIAN_VERSIONS).map((version) => join(DEBIAN_VERSIONS, version, 'bin'))
    : [];
  return [...debian, ...process.env.PATH!.split(delimiter)].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
}

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(spawnSync('id', [flag, 'nobody'], { encoding: 'utf8' }).stdout);
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a throwaway PostgreSQL server, and names it in `TEST_POSTGRES_URL`. */
export default async function startPostgres() {
  const programs = findPrograms();
  if (lacks('PostgreSQL (initdb and pg_ctl)', programs)) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'wingman-postgres-'));
  const user = serverUser();
  if (user.uid !== undefined) chownSync(folder, user.uid, user.gid);
  const run = (name: string, ...args: string[]) =>
    execFileSync(join(programs!, name), ['-D', 'data', ...args], { ...user, cwd: folder, stdio: 'ignore' });

  const port = await freePort();
  run('initdb', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--no-sync');
  run(
    'pg_ctl',
    'start',
    '-l',
    'log',
    '-o',
    `-p ${port} -h 127.0.0.1 -k ${folder} -c fsync=off -c max_connections=300`,
  );
  process.env.TEST_POSTGRES_URL = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  process.env.TEST_POSTGRES_FOLDER = programs;
  return () => {
    run('pg_ctl', 'stop', '-m', 'immediate');
    rmSync(folder, { recursive: true, force: true });
  };
}
