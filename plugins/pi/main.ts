import { Link, persist } from '../common/link.ts';

/** The little of Pi's extension API that is used here. */
interface Session {
  hasUI: boolean;
  isIdle(): boolean;
  sessionManager: { getSessionId(): string; getEntries(): { type: string }[] };
}

export interface Pi {
  on(event: string, handler: (event: unknown, session: Session) => void | Promise<void>): void;
  sendUserMessage(text: string, options: { deliverAs: 'followUp' }): void;
}

async function deliverReplies(pi: Pi, session: Session, link: Link, signal: AbortSignal): Promise<never> {
  await persist(signal, () => link.post({ type: 'meta', acceptsReplies: true }));
  for (;;) {
    for (const answer of (await link.poll(signal)).answers) {
      const reply = answer.prose && session.isIdle() ? answer.text : undefined;
      const refusal = reply === undefined ? 'Pi is no longer waiting for this reply.' : undefined;
      // Acknowledged first, so that a session which is open twice gets the reply once.
      const isOurs = await persist(signal, () => link.ack(answer, refusal));
      if (isOurs && reply !== undefined) pi.sendUserMessage(reply, { deliverAs: 'followUp' });
    }
  }
}

/** Hands Pi the person's replies to the questions that its turns end on. It never throws into Pi. */
export function connect(pi: Pi, credentialsFile: string): void {
  let serving: { link: Link; stop: AbortController } | undefined;

  async function serve(session: Session): Promise<void> {
    const link = new Link(credentialsFile, `pi:${session.sessionManager.getSessionId()}`);
    serving = { link, stop: new AbortController() };
    await deliverReplies(pi, session, link, serving.stop.signal);
  }

  // A session that nobody has spoken in yet is no thread, so it is not announced.
  const serveOnce = (_event: unknown, session: Session): void => {
    if (session.hasUI && !serving) serve(session).catch(() => {});
  };
  pi.on('agent_start', serveOnce);
  pi.on('session_start', (event, session) => {
    if (session.sessionManager.getEntries().some(({ type }) => type === 'message')) serveOnce(event, session);
  });
  pi.on('session_shutdown', async () => {
    serving?.stop.abort();
    await serving?.link.post({ type: 'meta', acceptsReplies: false }).catch(() => {});
    serving = undefined;
  });
}
