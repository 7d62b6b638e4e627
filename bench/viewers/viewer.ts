import { QUERIES } from '../inputs/words.ts';
import { sample } from '../measure/timing.ts';

/** A program that imports Claude Code's sessions and serves them: Wingman, or a peer. */
export interface Viewer {
  /** Unset for Wingman. */
  peer?: string;
  /** Resolves, with the id of the process, once requests are served. */
  start(): Promise<number>;
  stop(): Promise<void>;
  /** Reads the first page of the list, and gives the number of sessions in all. */
  list(): Promise<number>;
  isImported(): Promise<boolean>;
  isIndexed(): Promise<boolean>;
  /** Gives the number of hits, of at most 30. */
  search(query: string): Promise<number>;
  /** How many entries a session's transcript has. */
  lengthOf(sessionId: string): Promise<number>;
  /** Tells of each new length of these sessions, with the time at which the stream announced it. */
  follow(sessionIds: string[], grew: (sessionId: string, length: number, at: number) => void): Promise<void>;
  dispose(): Promise<void>;
}

export const PAGE = 50;
export const HITS = 30;

export function timeSearches(viewer: Viewer): Promise<number[]> {
  return sample(3 * QUERIES.length, (index) => viewer.search(QUERIES[index % QUERIES.length] ?? ''));
}
