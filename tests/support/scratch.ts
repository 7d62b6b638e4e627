import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that is removed when the current test ends. */
export function scratchDir(): string {
  const path = mkdtempSync(join(tmpdir(), 'wingman-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

export const silentLog = { debug() {}, info() {}, warn() {}, error() {} };
