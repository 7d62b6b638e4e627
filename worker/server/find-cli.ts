import { execFile } from 'node:child_process';
import { accessSync, constants, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '#domain/errors.ts';
import type { Environment } from '#domain/settings/settings.ts';
import { downloadCli } from './download-cli.ts';

export interface CliSearch {
  environment: Environment;
  /** Where releases are downloaded from. */
  downloadUrl: string;
  onProgress(message: string): void;
  signal?: AbortSignal;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function onPath(name: string, { PATH = '' }: Environment): string | undefined {
  const folders = PATH.split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

function cacheOf(environment: Environment): string {
  return join(environment.XDG_CACHE_HOME ?? join(environment.HOME ?? homedir(), '.cache'), 'wingman');
}

/** The Temporal CLI, if it is on `PATH` or in Wingman's cache. */
export function findCli(environment: Environment): string | undefined {
  return onPath('temporal', environment) ?? [join(cacheOf(environment), 'temporal')].find(isExecutable);
}

async function installWithConda(
  folder: string,
  { environment, signal, ...search }: CliSearch,
): Promise<string | null> {
  const conda = ['micromamba', 'mamba', 'conda'].map((name) => onPath(name, environment)).find(Boolean);
  if (!conda) return null;
  search.onProgress('Installing the Temporal CLI from conda-forge');
  const prefix = join(folder, 'conda');
  const args = ['create', '--yes', '--copy', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  try {
    await promisify(execFile)(conda, [...args, 'temporalio-cli'], { env: environment, signal });
    return join(prefix, 'bin', 'temporal');
  } catch (error) {
    search.onProgress(`conda-forge did not serve it (${messageOf(error).trim().split('\n').at(-1)})`);
    return null;
  }
}

/** The Temporal CLI, installed into the cache if it is nowhere to be found. */
export async function ensureCli(search: CliSearch): Promise<string> {
  const found = findCli(search.environment);
  if (found) return found;
  const cache = cacheOf(search.environment);
  mkdirSync(cache, { recursive: true });
  // Only a whole binary is moved into place, so an interrupted install leaves nothing that looks usable.
  const staging = mkdtempSync(join(cache, 'install-'));
  try {
    const binary = (await installWithConda(staging, search)) ?? (await downloadCli(staging, search));
    renameSync(binary, join(cache, 'temporal'));
    return join(cache, 'temporal');
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
