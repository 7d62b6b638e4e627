import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from './ports.ts';
import { lacks } from './prerequisite.ts';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** The folder of PostgreSQL's programs. Without one, the suite skips. */
export function findPostgres(): string | undefined {
  const debian = existsSync(DEBIAN_VERSIONS)
    ? readdirSync(DEBIAN_VERSIONS).map((version) => join(DEBIAN_VERSIONS, version, 'bin'))
    : [];
  const found = [...debian, ...process.env.PATH!.split(delimiter)].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
  return lacks('PostgreSQL (initdb and pg_ctl)', found) ? undefined : found;
}

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(spawnSync('id', [flag, 'nobody'], { encoding: 'utf8' }).stdout);
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a throwaway PostgreSQL server. */
export async function launchPostgres(programs: string) {
  const folder = mkdtempSync(join(tmpdir(), 'wingman-postgres-'));
  const user = serverUser();
  if (user.uid !== undefined) chownSync(folder, user.uid, user.gid);
  const run = (name: string, ...args: string[]) =>
    execFileSync(join(programs, name), ['-D', 'data', ...args], { ...user, cwd: folder, stdio: 'ignore' });

  const port = await freePort();
  run('initdb', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--no-sync');
  const options = `-p ${port} -h 127.0.0.1 -k ${folder} -c fsync=off -c max_connections=300`;
  const start = () => void run('pg_ctl', 'start', '-l', 'log', '-o', options);
  const crash = () => void run('pg_ctl', 'stop', '-m', 'immediate');
  function dispose() {
    if (existsSync(join(folder, 'data/postmaster.pid'))) crash();
    rmSync(folder, { recursive: true, force: true });
  }
  start();
  return { url: `postgresql://postgres@127.0.0.1:${port}/postgres`, start, crash, dispose };
}

/** Starts a server for a whole suite, and names it in `TEST_POSTGRES_URL`. */
export default async function startPostgres() {
  const programs = findPostgres();
  if (!programs) return undefined;
  const { url, dispose } = await launchPostgres(programs);
  process.env.TEST_POSTGRES_URL = url;
  process.env.TEST_POSTGRES_FOLDER = programs;
  return dispose;
}
