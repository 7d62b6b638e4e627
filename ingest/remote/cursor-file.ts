import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Cursor } from '#domain/batch.ts';
import { SECOND } from '#domain/time.ts';

const SAVE_AFTER = 2 * SECOND;

/** Read positions in a file. It may lag or be lost: the lines are then sent again, and the server ignores repeats. */
export class CursorFile {
  readonly #path: string;
  readonly #positions: Map<string, string>;
  #timer: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.#path = path;
    try {
      this.#positions = new Map(JSON.parse(readFileSync(path, 'utf8')) as [string, string][]);
    } catch {
      this.#positions = new Map();
    }
  }

  list(prefix: string): Cursor[] {
    return [...this.#positions]
      .filter(([id]) => id.startsWith(prefix))
      .map(([id, position]) => ({ id, position }));
  }

  update(cursors: Cursor[]): void {
    for (const { id, position } of cursors) {
      if (position === null) this.#positions.delete(id);
      else this.#positions.set(id, position);
    }
    this.#timer ??= setTimeout(() => this.save(), SAVE_AFTER).unref();
  }

  save(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      writeFileSync(`${this.#path}.new`, JSON.stringify([...this.#positions]));
      renameSync(`${this.#path}.new`, this.#path);
    } catch {
      // A full disk must not stop the sending. The next update tries again.
    }
  }
}
