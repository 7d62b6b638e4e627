import type { Choice, EventOf, ThreadEvent } from '../events.ts';
import { KEPT_LENGTH, LIMITS } from '../limits.ts';
import { cut } from '../text/cut.ts';
import { DAY } from '../time.ts';
import type { Facts, OpenAsk } from './facts.ts';

export const ASK_LIFETIME = DAY;
/** The id of an approval's refusing choice. */
export const DENY = 'deny';
const ASK_IDS_KEPT = 50;
const APPROVAL_CHOICES = [
  { id: 'allow', label: 'Allow' },
  { id: DENY, label: 'Deny' },
];

export function lapsesAt(ask: OpenAsk): number {
  return Math.min(ask.expiresAt ?? Infinity, ask.at + ASK_LIFETIME);
}

/** The asks that still wait for the person, oldest first. */
export function openAsks(facts: Facts, now: number): OpenAsk[] {
  return facts.asks.filter((ask) => lapsesAt(ask) > now);
}

/** The ask on the thread's card: the oldest that the person has yet to answer. */
export function shownAsk(facts: Facts, now: number): OpenAsk | undefined {
  const asks = openAsks(facts, now);
  return asks.find((ask) => !ask.answer) ?? asks[0];
}

export function isAnswerable({ meta, turn, listeningAt }: Facts, ask: OpenAsk): boolean {
  if (ask.answer) return false;
  if (ask.origin !== 'prose') return ask.answerable;
  if (meta.acceptsReplies === 'this_turn') return listeningAt >= (turn?.startedAt ?? 0);
  return meta.acceptsReplies === true;
}

function close(facts: Facts, isClosed: (ask: OpenAsk) => boolean): void {
  if (facts.asks.length > 0) facts.asks = facts.asks.filter((ask) => !isClosed(ask));
}

function add(facts: Facts, ask: Omit<OpenAsk, 'firstId'>): void {
  facts.askIds = [...facts.askIds, ask.id].slice(-ASK_IDS_KEPT);
  facts.asks = [...openAsks(facts, ask.at), { ...ask, firstId: ask.id }].slice(-LIMITS.listItems);
}

/** Opens the question that a turn ended on, unless the client has put one itself. */
export function openProseAsk(facts: Facts, at: number, text: string, choices: Choice[]): void {
  const id = `prose-${facts.episode}-${at}`;
  if (openAsks(facts, at).length > 0 || facts.askIds.includes(id)) return;
  add(facts, {
    id,
    origin: 'prose',
    kind: 'question',
    text: cut(text, KEPT_LENGTH.tool),
    choices,
    at,
    expiresAt: null,
    answerable: false,
  });
}

/** A hook, a live status file and a transcript may each report one dialog, in any order. */
function isSameDialog(known: OpenAsk, event: EventOf<'ask'>): boolean {
  if (known.origin === 'live') return true;
  const seenBothWays = known.answerable !== (event.answerable ?? true);
  return known.dialog === true && event.dialog === true && known.kind === event.kind && seenBothWays;
}

function choicesOf({ kind, choices = [], answerable, altered }: EventOf<'ask'>): Choice[] {
  if (kind !== 'approval' || answerable === false) return choices;
  const offered = choices.length > 0 ? choices : APPROVAL_CHOICES;
  return altered ? offered.filter(({ id }) => id === DENY) : offered;
}

function openAsk(facts: Facts, event: EventOf<'ask'>, at: number): void {
  close(facts, (ask) => ask.origin === 'prose');
  if (openAsks(facts, at).some((ask) => ask.clientId === event.askId)) return;
  const { kind, text, questions, dialog, callId, agentId, altered, shownInChat } = event;
  const ask = {
    // A click on the ask that had this id before must not answer this one.
    id: facts.askIds.includes(event.askId) ? `again-${facts.revision}-${at}` : event.askId,
    clientId: event.askId,
    origin: 'event' as const,
    choices: choicesOf(event),
    at,
    expiresAt: event.expiresAt ? Date.parse(event.expiresAt) : null,
    answerable: event.answerable ?? true,
    kind,
    text,
    questions,
    dialog,
    callId,
    agentId,
    altered,
    shownInChat,
  };
  const twin = facts.asks.find((known) => isSameDialog(known, event));
  if (!twin) add(facts, ask);
  else if (twin.answerable) twin.callId ??= callId;
  else Object.assign(twin, ask, { callId: callId ?? twin.callId });
}

function followClient(facts: Facts, event: EventOf<'client'>, at: number): void {
  if (event.state === 'gone') return close(facts, (ask) => ask.at <= at);
  if (event.state !== 'waiting') return close(facts, (ask) => ask.dialog === true && ask.at < at);
  if (facts.asks.some((ask) => ask.dialog)) return;
  close(facts, (ask) => ask.origin === 'prose');
  add(facts, {
    id: `live-${at}`,
    origin: 'live',
    kind: event.waitingFor ?? 'approval',
    text: '',
    choices: [],
    at,
    expiresAt: null,
    answerable: false,
    dialog: true,
  });
}

/** Reports reach us by several routes, so an event closes only the asks that are no newer than it. */
export function foldAsks(facts: Facts, event: ThreadEvent, at: number): void {
  switch (event.type) {
    case 'ask':
      return openAsk(facts, event, at);
    case 'ask_closed':
      return close(facts, (ask) => [ask.id, ask.firstId, ask.clientId].includes(event.askId));
    case 'meta':
      if (event.acceptsReplies === 'this_turn') facts.listeningAt = at;
      return;
    case 'client':
      return followClient(facts, event, at);
    case 'tool_result':
      return close(facts, (ask) => ask.callId === event.callId);
    case 'session_end':
      return close(facts, (ask) => ask.at <= at);
    case 'user':
      if (!event.agentId) close(facts, (ask) => ask.origin === 'prose' || (ask.at <= at && !ask.agentId));
      return;
    case 'turn_end':
      if (!event.agentId && event.outcome !== 'completed') close(facts, (ask) => ask.at <= at);
      return;
    case 'assistant':
    case 'tool_call':
    case 'turn_start':
      if (!event.agentId) close(facts, (ask) => ask.origin === 'prose');
      return;
    default:
      return;
  }
}
