import { useEffect } from 'react';

/** Runs a background job for as long as the component is mounted and `enabled` holds. */
export function useService(start: (signal: AbortSignal) => void, enabled = true): void {
  useEffect(() => {
    const stop = new AbortController();
    if (enabled) start(stop.signal);
    return () => stop.abort();
  }, [start, enabled]);
}
