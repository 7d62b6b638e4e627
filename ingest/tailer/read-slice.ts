import { closeSync, fstatSync, openSync, type Stats } from 'node:fs';
import { describeIssues } from '#domain/describe-issues.ts';
import { eventSchema, type ThreadEvent } from '#domain/events.ts';
import { jsonExcess } from '#domain/json-shape.ts';
import { LIMITS } from '#domain/limits.ts';
import type { Format, OpenFile } from './format.ts';
import { fingerprint, NEWLINE, readChunk } from './read-lines.ts';

const LINE_START_BYTES = 200;

/** How far a file has been read. It is what a cursor holds. */
export interface Position<State> {
  offset: number;
  /** The number of the line at `offset`. */
  line: number;
  fingerprint: number;
  searchedTo: number;
  inode: number;
  /** The file's `versionOf` when it was read to its end; null while there is more. */
  version: string | null;
  state: State;
}

export interface Slice<State> {
  events: ThreadEvent[];
  /** Why each bad line was skipped. */
  skipped: string[];
  unknownRecords: number;
  /** How much was looked at. */
  bytes: number;
  isFromStart: boolean;
  position: Position<State>;
}

export function versionOf({ ino, size, mtimeMs }: Stats): string {
  return `${ino}:${size}:${mtimeMs}`;
}

function parseObject(text: string): object | null {
  try {
    // Trimming also drops a byte order mark.
    const value: unknown = JSON.parse(text.trim());
    return typeof value === 'object' && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}

class SliceReader<State> {
  readonly slice: Slice<State>;
  readonly #format: Format<State>;
  readonly #file: OpenFile<State>;

  constructor(format: Format<State>, path: string, stats: Stats, position: Position<State>) {
    this.#format = format;
    this.#file = { path, state: position.state, modifiedAt: stats.mtimeMs, createdAt: stats.birthtimeMs };
    this.slice = {
      events: [],
      skipped: [],
      unknownRecords: 0,
      bytes: 0,
      isFromStart: position.offset === 0,
      position,
    };
  }

  /** Takes the whole lines of `bytes`. */
  takeLines(bytes: Buffer, endsFile: boolean): void {
    const { position } = this.slice;
    let start = 0;
    for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1, position.line += 1) {
      const lineStart = bytes.toString('latin1', start, Math.min(end, start + LINE_START_BYTES));
      if (this.#format.ignored?.test(lineStart)) continue;
      const text = bytes.toString('utf8', start, end);
      const entry = parseObject(text);
      if (entry) this.#takeEntry(entry);
      else if (text.trim()) this.#skip('is not a JSON object');
    }
    // An editor may leave the last line without its end. Half an object never parses, so this one is whole.
    const rest = endsFile ? bytes.toString('utf8', start) : '';
    const last = rest && parseObject(rest);
    const endsInCr = rest.includes('}\r{');
    if (last) this.#takeEntry(last);
    else if (endsInCr) this.#skip('holds several records; lines must end in LF or CRLF, not CR');
    position.offset += last || endsInCr ? bytes.length : start;
  }

  /** Passes over a line that is too large to parse. */
  skipLine(start: Buffer, end: number, cause: string): void {
    this.#skip(cause);
    const entry = this.#format.salvage?.(start.toString());
    if (entry) this.#takeEntry(entry);
    this.slice.position.offset = end;
    this.slice.position.line += 1;
  }

  #takeEntry(entry: unknown): void {
    try {
      const events = this.#format.read(entry, this.#file);
      if (!events) this.slice.unknownRecords += 1;
      for (const event of events ?? []) {
        const { data, error } = eventSchema.safeParse(event);
        if (data) this.slice.events.push(data);
        else this.#skip(`is not a valid event (${describeIssues(error)})`);
      }
    } catch {
      this.#skip('is a record of an unexpected shape');
    }
  }

  #skip(cause: string): void {
    this.slice.skipped.push(`Line ${this.slice.position.line} ${cause}`);
  }
}

/** Reads the next part of a file. `saved` is a position as JSON, so a slice that is never stored changes nothing. */
export function readSlice<State>(format: Format<State>, path: string, saved: string | null): Slice<State> {
  const fd = openSync(path, 'r');
  try {
    const stats = fstatSync(fd);
    const known = saved === null ? null : (JSON.parse(saved) as Position<State>);
    const goesOn =
      known && known.searchedTo <= stats.size && known.fingerprint === fingerprint(fd, known.offset);
    const position: Position<State> = goesOn
      ? known
      : {
          offset: 0,
          line: 1,
          fingerprint: 0,
          searchedTo: 0,
          inode: 0,
          version: null,
          state: format.start(path),
        };

    const reader = new SliceReader(format, path, stats, position);
    const { bytes, overlongUntil, searchedTo } = readChunk(
      fd,
      position.offset,
      stats.size,
      position.searchedTo,
    );
    reader.slice.bytes = searchedTo - position.offset;
    const endsFile = searchedTo >= stats.size;
    // Only a single long line makes so large a chunk.
    const isDense = bytes.length > LIMITS.lineValues && jsonExcess(bytes, LIMITS.lineValues);
    if (overlongUntil)
      reader.skipLine(bytes, overlongUntil, `is longer than ${LIMITS.lineBytes / 2 ** 20} MiB`);
    else if (isDense) reader.skipLine(bytes, searchedTo, `holds over ${LIMITS.lineValues} values`);
    else reader.takeLines(bytes, endsFile);

    position.fingerprint = fingerprint(fd, position.offset);
    position.searchedTo = searchedTo;
    position.inode = stats.ino;
    position.version = endsFile ? versionOf(stats) : null;
    return reader.slice;
  } finally {
    closeSync(fd);
  }
}
