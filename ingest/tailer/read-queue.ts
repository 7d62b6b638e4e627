import { SECOND } from '#domain/time.ts';

const FIRST_RETRY = SECOND / 4;
const LONGEST_RETRY = 5 * SECOND;

export interface TrackedFile {
  path: string;
  modifiedAt: number;
  /** The stored position, as JSON. */
  saved: string | null;
  /** The version of the file that is stored whole. */
  storedVersion: string | null;
  imported: boolean;
  /** Failed reads or writes in a row. */
  failures: number;
  retryAt: number;
  isUnreadable?: boolean;
}

/** The files that have more to read: those that just changed, then the backlog from the newest down. */
export class ReadQueue {
  readonly #changed = new Set<TrackedFile>();
  readonly #failed = new Set<TrackedFile>();
  readonly #backlog = new Set<TrackedFile>();
  /** The backlog with the newest last, or null when it must be sorted again. */
  #sorted: TrackedFile[] | null = null;

  has(file: TrackedFile): boolean {
    return this.#changed.has(file) || this.#backlog.has(file) || this.#failed.has(file);
  }

  all(): TrackedFile[] {
    return [...this.#changed, ...this.#backlog, ...this.#failed];
  }

  add(file: TrackedFile): void {
    if (this.has(file)) return;
    (file.imported ? this.#changed : this.#backlog).add(file);
    if (!file.imported) this.#sorted = null;
  }

  remove(file: TrackedFile): void {
    for (const set of [this.#changed, this.#backlog, this.#failed]) set.delete(file);
  }

  /** The file is tried again later, and by itself, so that it cannot hold up the others. */
  fail(file: TrackedFile): void {
    this.remove(file);
    file.retryAt = Date.now() + Math.min(FIRST_RETRY * 2 ** file.failures, LONGEST_RETRY);
    file.failures += 1;
    this.#failed.add(file);
  }

  /** The failed file whose turn comes first. */
  nextRetry(): TrackedFile | undefined {
    let first: TrackedFile | undefined;
    for (const file of this.#failed) if (!first || file.retryAt < first.retryAt) first = file;
    return first;
  }

  /** In reading order. Remove each file that is read. */
  *waiting(): Generator<TrackedFile> {
    yield* this.#changed;
    const sorted = (this.#sorted ??= [...this.#backlog].sort((a, b) => a.modifiedAt - b.modifiedAt));
    for (let index = sorted.length - 1; index >= 0; index -= 1) {
      const file = sorted[index];
      if (file && this.#backlog.has(file)) yield file;
      else if (index === sorted.length - 1) sorted.pop();
    }
  }
}
