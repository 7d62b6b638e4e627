import { DAY, HOUR, MINUTE, SECOND } from '../time.ts';

/** An event older than this on arrival is history: it causes no notice and no model call. */
export const HISTORY_AGE = 10 * MINUTE;

/** The durations (ms) and thresholds behind a status and a tick. */
export interface Policy {
  /** An open turn that is silent for this long has stalled. */
  silence: number;
  /** The same, while a tool or a subagent runs. */
  toolSilence: number;
  /** A stall that lasts this long becomes `idle`. */
  stallToIdle: number;
  /** How long a background shell job holds `done` back; it may be a dev server. */
  jobHold: number;
  /** Nothing stalls for this long after the machine has slept. */
  wakeGrace: number;
  /** One call failing this many times in a row is a stall. */
  failureRun: number;
  /** Whether a model writes the summaries. */
  usesModel: boolean;
  /** How long "finished" waits for the model's verdict. */
  verdictWait: number;
  /** Within a turn the model is asked only after this long and `summaryTokens` new tokens. */
  summaryGap: number;
  summaryTokens: number;
  summariesPerHour: number;
  /** A workflow with nothing due completes after this long. */
  rest: number;
  /** A workflow continues as new once its history holds this many events. */
  historyLength: number;
}

export const DEFAULT_POLICY: Policy = {
  silence: 3 * MINUTE,
  toolSilence: 15 * MINUTE,
  stallToIdle: HOUR,
  jobHold: 5 * MINUTE,
  wakeGrace: MINUTE,
  failureRun: 4,
  usesModel: false,
  verdictWait: 10 * SECOND,
  summaryGap: MINUTE,
  summaryTokens: 1500,
  summariesPerHour: 72,
  rest: DAY,
  historyLength: 1000,
};
