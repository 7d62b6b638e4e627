import type { Choice, EventOf, ThreadEvent } from '../events.ts';
import { KEPT_LENGTH, LIMITS } from '../limits.ts';
import { cut } from '../text/cut.ts';
import { DAY } from '../time.ts';
import type { Facts, OpenAsk } from './facts.ts';

export function lapsesAt(ask: OpenAsk): number {
  return Math.min(ask.expiresAt ?? Infinity, ask.at + DAY);
}

/** The asks that still wait for the person, oldest first. */
export function openAsks(facts: Facts, now: number): OpenAsk[] {
  return facts.asks.filter((ask) => lapsesAt(ask) > now);
}

export function isAnswerable(facts: Facts, ask: OpenAsk): boolean {
  return ask.origin === 'prose' ? facts.meta.acceptsReplies === true : ask.answerable;
}

function close(facts: Facts, isClosed: (ask: OpenAsk) => boolean): void {
  if (facts.asks.length > 0) facts.asks = facts.asks.filter((ask) => !isClosed(ask));
}

function add(facts: Facts, ask: Omit<OpenAsk, 'firstId'>): void {
  facts.asks = [...openAsks(facts, ask.at), { ...ask, firstId: ask.id }].slice(-LIMITS.listItems);
}

/** Opens the question that a turn ended on, unless the client has put one itself. */
export function openProseAsk(facts: Facts, at: number, text: string, choices: Choice[]): void {
  if (openAsks(facts, at).length > 0) return;
  add(facts, {
    id: `prose-${facts.episode}-${at}`,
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

function openAsk(facts: Facts, event: EventOf<'ask'>, at: number): void {
  close(facts, (ask) => ask.origin === 'prose');
  if (facts.asks.some((ask) => ask.id === event.askId)) return;
  const { kind, text, questions, dialog, callId, agentId, altered, shownInChat } = event;
  const ask = {
    id: event.askId,
    origin: 'event' as const,
    choices: event.choices ?? [],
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
      return close(facts, (ask) => ask.id === event.askId || ask.firstId === event.askId);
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
