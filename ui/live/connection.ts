import { createChangeBus } from '#domain/changes.ts';
import { SECOND } from '#domain/time.ts';
import { createStore } from '../lib/store.ts';
import { holdTabRole } from '../lib/tab-role.ts';
import { followStream, type StreamMessage } from './stream.ts';

const ROLL_CALL_WAIT = 2 * SECOND;

export const connected = createStore(true);
export const changes = createChangeBus();

/** A browser allows six connections to an origin, so one tab reads the stream and relays it to the rest. */
export function connect(signal: AbortSignal): void {
  const tabs = new BroadcastChannel('wingman.stream');
  let reading: AbortSignal | undefined;
  let rollCall: number | undefined;

  function receive(message: StreamMessage): void {
    clearTimeout(rollCall);
    if ('connected' in message) connected.set(message.connected);
    else for (const change of message.changes) changes.publish(change);
  }

  const role = holdTabRole('stream', signal, (held) => {
    reading = held;
    void followStream(held, (message) => {
      receive(message);
      if ('locks' in navigator && !held.aborted) tabs.postMessage(message);
    });
  });

  /** A phone freezes background tabs. If the reader does not answer, the tab in view takes over. */
  function callRoll(): void {
    if (document.hidden || reading?.aborted === false) return;
    tabs.postMessage('roll-call');
    clearTimeout(rollCall);
    rollCall = window.setTimeout(role.seize, ROLL_CALL_WAIT);
  }

  tabs.onmessage = ({ data }: MessageEvent<StreamMessage | 'roll-call'>) => {
    if (data !== 'roll-call') receive(data);
    else if (reading?.aborted === false) tabs.postMessage({ connected: connected.get() });
  };
  const rollCalls = setInterval(callRoll, 10 * ROLL_CALL_WAIT);
  document.addEventListener('visibilitychange', callRoll, { signal });
  document.addEventListener('resume', () => changes.publish({ kind: 'gap' }), { signal });
  signal.addEventListener('abort', () => {
    clearInterval(rollCalls);
    tabs.close();
  });
  callRoll();
}
