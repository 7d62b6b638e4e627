import type { ThreadEvent } from './events.ts';

/** How far a source has read one file. */
export interface Cursor {
  /** Names the file, uniquely across machines. */
  id: string;
  /** The tailer's own JSON: offset, file identity, parser state. Null forgets the file. */
  position: string | null;
}

/** Events and the read positions that they lead to. Both are stored together or not at all. */
export interface Batch {
  events: ThreadEvent[];
  cursors?: Cursor[];
}
