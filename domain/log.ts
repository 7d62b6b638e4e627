type LogMethod = (details: object, message: string) => void;

/** The part of pino's logger that Wingman uses. Never pass conversation text or a secret. */
export interface Log {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}
