import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf } from '#domain/errors.ts';
import { MINUTE, SECOND } from '#domain/time.ts';
import type { SourceContext } from '../sources/source.ts';
import { FolderWatch } from './folder-watch.ts';
import type { Format } from './format.ts';
import type { TrackedFile } from './read-queue.ts';
import { readSlice, type Slice } from './read-slice.ts';
import { TrackedFiles } from './tracked-files.ts';
import { Wakeup } from './wakeup.ts';

/** A round reads about this much and stores it in one write, which is as long as a live file has to wait. */
const ROUND = { bytes: 2 * 1024 * 1024, events: 500, files: 100 };
const PAUSE_AFTER_FAILURE = SECOND / 5;

interface Reading<State> {
  file: TrackedFile;
  slices: Slice<State>[];
  saved: string;
}

class Tailer<State> {
  readonly #format: Format<State>;
  readonly #context: SourceContext;
  readonly #files: TrackedFiles<State>;
  readonly #folder: FolderWatch;
  readonly #wakeup: Wakeup;

  constructor(format: Format<State>, context: SourceContext, files: TrackedFiles<State>) {
    this.#format = format;
    this.#context = context;
    this.#files = files;
    this.#wakeup = new Wakeup(context.signal);
    this.#folder = new FolderWatch(format, {
      seen: (path, stats) => files.see(path, stats) && this.#wakeup.wake(),
      gone: (path) => files.drop(path),
      warn: context.warn,
    });
  }

  async run(): Promise<void> {
    const { signal } = this.#context;
    const { queue } = this.#files;
    await this.#folder.scan();
    const following = this.#folder.follow(signal);
    while (!signal.aborted) {
      const retry = queue.nextRetry();
      const isDue = retry !== undefined && retry.retryAt <= Date.now();
      if (isDue && !(await this.#round([retry]))) queue.fail(retry);
      const worked = await this.#round(queue.waiting());
      if (!isDue && !worked) await this.#wakeup.sleep(retry ? retry.retryAt - Date.now() : MINUTE);
      // The store may never leave this turn of the event loop, and file events and requests must get theirs.
      await nextTurn();
    }
    await following;
  }

  /** Returns whether there was anything to do. */
  async #round(candidates: Iterable<TrackedFile>): Promise<boolean> {
    const readings: Reading<State>[] = [];
    const room = { ...ROUND };
    let tried = false;
    const hasRoom = (): boolean => room.bytes > 0 && room.events > 0 && room.files > 0;
    for (const file of candidates) {
      if (this.#mustWait(file, readings)) continue;
      tried = true;
      room.files -= 1;
      const reading = this.#read(file, ({ events, bytes }) => {
        room.events -= events.length;
        room.bytes -= bytes;
        return hasRoom();
      });
      if (reading) readings.push(reading);
      if (!hasRoom() || this.#format.rotated) break;
    }
    if (readings.length > 0 && !(await this.#wasRotatedMeanwhile(readings))) await this.#store(readings);
    return tried;
  }

  #mustWait(file: TrackedFile, readings: Reading<State>[]): boolean {
    const { queue } = this.#files;
    if (this.#format.rotated)
      return queue.all().some(({ path, isUnreadable }) => path < file.path && !isUnreadable);
    const parent = this.#files.get(this.#format.parentOf?.(file.path));
    if (!parent || parent.imported || parent.failures > 0) return false;
    return queue.has(parent) || readings.some((reading) => reading.file === parent);
  }

  /** A log that starts afresh may have left its last lines in a part that no file event has shown yet. */
  async #wasRotatedMeanwhile([reading]: Reading<State>[]): Promise<boolean> {
    if (!this.#format.rotated || !reading?.slices[0]?.isFromStart) return false;
    await this.#folder.scan();
    const mustWait = this.#mustWait(reading.file, []);
    if (mustWait) this.#files.queue.add(reading.file);
    return mustWait;
  }

  #read(file: TrackedFile, wantsMore: (slice: Slice<State>) => boolean): Reading<State> | null {
    this.#files.queue.remove(file);
    file.isUnreadable = false;
    const slices: Slice<State>[] = [];
    try {
      for (let { saved } = file; ;) {
        const slice = readSlice(this.#format, file.path, saved);
        slices.push(slice);
        saved = JSON.stringify(slice.position);
        if (!wantsMore(slice) || slice.position.version !== null) return { file, slices, saved };
      }
    } catch (error) {
      file.isUnreadable = true;
      if (codeOf(error) === 'ENOENT') this.#files.drop(file.path);
      else this.#fail(file, messageOf(error));
      return null;
    }
  }

  async #store(readings: Reading<State>[]): Promise<void> {
    const { sink, cursorPrefix } = this.#context;
    const events = readings.flatMap(({ slices }) => slices.flatMap((slice) => slice.events));
    const cursors = readings.map(({ file, saved }) => ({ id: cursorPrefix + file.path, position: saved }));
    try {
      await sink.write({ events, cursors: [...this.#files.takeOrphans(), ...cursors] });
    } catch (error) {
      for (const { file } of readings) this.#fail(file, `Not stored yet: ${messageOf(error)}`);
      return sleep(PAUSE_AFTER_FAILURE);
    }
    for (const { file, slices, saved } of readings) this.#files.advance(file, slices, saved);
  }

  #fail(file: TrackedFile, message: string): void {
    if (file.failures === 0) this.#context.warn(file.path, message);
    this.#files.queue.fail(file);
  }
}

/** Stores the events of a format's files, old and new, until the context's signal aborts. */
export async function tail<State, Entry>(
  format: Format<State, Entry>,
  context: SourceContext,
): Promise<void> {
  const cursors = await context.sink.listCursors(context.cursorPrefix + format.root);
  await new Tailer<State>(format, context, new TrackedFiles(format, context, cursors)).run();
}
