import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { inVenv, ROOT } from '../support/venv.ts';

export function pluginCode(): void {
  test.each([
    'ruff check --no-cache plugins/hermes tests/hermes',
    'ruff format --check --no-cache plugins/hermes tests/hermes',
    'mypy --config-file plugins/hermes/pyproject.toml --cache-dir .cache/mypy plugins/hermes',
  ])('%s', (command) => {
    const [program, ...args] = command.split(' ');
    const { status, stdout, stderr } = spawnSync(inVenv(program!), args, { cwd: ROOT, encoding: 'utf8' });
    expect(status, stdout + stderr).toBe(0);
  });
}
