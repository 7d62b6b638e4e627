export interface TabRole {
  /** Takes the role from whichever tab has it. */
  seize(): void;
}

/**
 * Runs `perform` in one tab at a time, until `signal` aborts. Its own signal aborts when the role is lost.
 * Plain HTTP beyond localhost has no locks; there each tab performs.
 */
export function holdTabRole(
  name: string,
  signal: AbortSignal,
  perform: (held: AbortSignal) => void,
): TabRole {
  if (!('locks' in navigator)) {
    perform(signal);
    return { seize() {} };
  }
  let term = new AbortController();
  let holding = false;

  function request(steal: boolean): void {
    term.abort();
    if (signal.aborted) return;
    const own = (term = new AbortController());
    holding = steal;
    navigator.locks
      .request(`wingman.${name}`, steal ? { steal } : { signal: own.signal }, async () => {
        if (own.signal.aborted) return;
        holding = true;
        perform(own.signal);
        await new Promise((resolve) => own.signal.addEventListener('abort', resolve));
      })
      // Another tab seized the role, so this one queues for it again.
      .catch(() => !own.signal.aborted && request(false));
  }

  signal.addEventListener('abort', () => term.abort());
  request(false);
  return {
    seize() {
      if (!holding) request(true);
    },
  };
}
