import { readdir, realpath, stat } from 'node:fs/promises';
import { createRequire, register } from 'node:module';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { codeOf } from '#domain/errors.ts';

const SCRIPT = /\.[cm]?js$/;

/** Node caches a module by its URL. This hook hands a skill's `?skill-load=` on to the helpers that it imports. */
const RELOAD_HOOK = `export async function resolve(specifier, context, next) {
  const found = await next(specifier, context);
  const load = /[?]skill-load=.+$/.exec(context.parentURL ?? '')?.[0];
  const isHelper = load && found.url.startsWith('file:') && !found.url.includes('/node_modules/');
  return isHelper ? { ...found, url: found.url + load } : found;
}`;

let loads = 0;

export interface FolderListing {
  skills: string[];
  /** Changes when a skill or a helper does. */
  fingerprint: string;
}

export async function listFolder(folder: string): Promise<FolderListing> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) =>
    codeOf(error) === 'ENOENT' ? [] : Promise.reject(error),
  );
  const names = entries.map(({ name }) => name).filter((name) => !name.startsWith('.'));
  const helperFolders = entries.filter((entry) => entry.name.startsWith('_') && entry.isDirectory());
  const nested = await Promise.all(
    helperFolders.map(async ({ name }) =>
      (await readdir(join(folder, name), { recursive: true })).map((path) => join(name, path)),
    ),
  );
  const scripts = [...names, ...nested.flat()].filter((name) => SCRIPT.test(name)).sort();
  const stamps = await Promise.all(
    scripts.map(async (name) => {
      const file = await stat(join(folder, name)).catch(() => null);
      return [name, file?.ctimeMs, file?.size];
    }),
  );
  return { skills: scripts.filter((name) => !name.startsWith('_')), fingerprint: JSON.stringify(stamps) };
}

/** Returns a function that imports the folder's files as they are now, and not as Node remembers them. */
export async function freshImporter(
  folder: string,
): Promise<(name: string) => Promise<{ default?: unknown }>> {
  if (loads === 0) register(`data:text/javascript,${encodeURIComponent(RELOAD_HOOK)}`);
  const query = `?skill-load=${++loads}`;
  const { cache } = createRequire(import.meta.url);
  const root = (await realpath(folder)) + sep;
  for (const path of Object.keys(cache))
    if (path.startsWith(root) && !path.includes(`${sep}node_modules${sep}`)) delete cache[path];
  return (name) => import(/* @vite-ignore */ pathToFileURL(join(folder, name)).href + query);
}
