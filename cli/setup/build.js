import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';

/** Bundled because they load much faster as one file; every other dependency stays in `node_modules`. */
const BUNDLED = ['zod', 'commander', 'dotenv', 'birpc'];

/**
 * @param {Record<string, string>} input
 * @param {import('vite').Rolldown.OutputOptions} output
 */
async function bundleForNode(input, output) {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    ssr: { noExternal: BUNDLED },
    build: { ssr: true, target: 'node20', emptyOutDir: false, rolldownOptions: { input, output } },
  });
}

/** The command and each `*.thread.ts`, all side by side in `dist/`. */
export async function buildServer() {
  mkdirSync('dist', { recursive: true });
  for (const name of readdirSync('dist'))
    if (name.endsWith('.js') && name !== 'workflows.js') rmSync(join('dist', name));
  const threads = ['cli', 'memory', 'ingest']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
    )
    .filter((path) => path.endsWith('.thread.ts'));
  const input = {
    wingman: 'cli/main.ts',
    ...Object.fromEntries(threads.map((path) => [basename(path, '.ts'), path])),
  };
  await bundleForNode(input, {
    entryFileNames: '[name].js',
    chunkFileNames: '[name]-[hash].js',
    postBanner: ({ name }) => (name === 'wingman' ? '#!/usr/bin/env node' : ''),
  });
  chmodSync('dist/wingman.js', 0o755);
}

export async function buildWorkflows() {
  const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
  const workflowsPath = join(process.cwd(), 'workflows/workflows.ts');
  const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') });
  writeFileSync('dist/workflows.js', code);
}

/** Each `plugins/<name>/main.ts` becomes one file that runs with nothing beside it. */
export async function buildPlugins() {
  mkdirSync('dist/plugins', { recursive: true });
  for (const name of readdirSync('plugins')) {
    const entry = join('plugins', name, 'main.ts');
    if (existsSync(entry)) await bundleForNode({ [name]: entry }, { entryFileNames: 'plugins/[name].mjs' });
  }
}

export async function buildCockpit() {
  await build({ configFile: 'ui/vite.config.ts', logLevel: 'warn' });
}
