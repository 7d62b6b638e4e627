import type { Message } from '../../skill.ts';
import { plain } from '../_plain.ts';
import { closest } from './closest.ts';
import { type Device, listDevices, onlyDevice, readPlayback, send, sendTo } from './player.ts';
import type { Playlist } from './playlists.ts';
import type { Replies } from './replies.ts';
import { Refusal, type WebApi } from './web-api.ts';
import type { Command } from './wording/wording.ts';

const USUAL_STEP = 10;
const PAUSES = /paus|暂停/;
const NAMES_MUSIC = /musi[ck]|spotify|song|track|tune|play|lied|wiedergabe|音乐|歌|放/;

const DEVICE_TYPES = Object.entries({
  Smartphone: ['phone', 'smartphone', 'handy', 'telefon', '手机'],
  Computer: ['computer', 'laptop', 'rechner', 'pc', '电脑'],
  Speaker: ['speaker', 'lautsprecher', '音箱'],
  TV: ['tv', 'fernseher', '电视'],
}).flatMap(([type, names]) => names.map((name) => ({ name, type })));

export interface Session extends Message {
  api: WebApi;
  say: Replies;
  playlists(): Promise<Playlist[] | null>;
}

export type Action = (session: Session) => Promise<string | null>;

/** A bare word, or during a task a "pause" that does not say what. */
export function couldMeanAgent({ bare, busy, normalized }: Message): boolean {
  return bare || (busy && PAUSES.test(normalized) && !NAMES_MUSIC.test(normalized));
}

/** Spotify gives "Restriction violated" both for pausing twice and for what cannot be played. */
async function isAlready(playing: boolean, error: unknown, api: WebApi): Promise<boolean> {
  const restricted = error instanceof Refusal && error.status === 403 && error.reason !== 'PREMIUM_REQUIRED';
  return restricted && (await readPlayback(api))?.is_playing === playing;
}

async function isPlaying(api: WebApi): Promise<boolean> {
  return (await readPlayback(api))?.is_playing === true;
}

const pause: Action = async (session) => {
  const { api, say, busy } = session;
  if (couldMeanAgent(session) && !(await isPlaying(api))) return null;
  try {
    await sendTo(api, null, { method: 'PUT', action: 'pause' });
    return busy ? say.pausedDuringTask : say.paused;
  } catch (error) {
    if (error instanceof Refusal && error.reason === 'NO_ACTIVE_DEVICE') return say.nothingPlaying;
    if (await isAlready(false, error, api)) return say.alreadyPaused;
    throw error;
  }
};

const resume: Action = async ({ api, say, bare }) => {
  if (bare && (await readPlayback(api))?.is_playing !== false) return null;
  try {
    await send(api, { method: 'PUT', action: 'play' });
    return say.resumed;
  } catch (error) {
    if (await isAlready(true, error, api)) return say.alreadyPlaying;
    throw error;
  }
};

function skip(action: 'next' | 'previous'): Action {
  return async ({ api, say, bare }) => {
    if (bare && !(await isPlaying(api))) return null;
    await send(api, { method: 'POST', action });
    return say[action];
  };
}

/** Spotify takes only an absolute volume. `direction` is 0 for a level that was named. */
function volume(direction: 1 | 0 | -1): Action {
  return async ({ api, say, slots, bare }) => {
    const playback = await readPlayback(api);
    if (bare && !playback?.is_playing) return null;
    const device = playback?.device ?? (await onlyDevice(api));
    const from = direction === 0 ? Number(slots.level) : device.volume_percent;
    if (device.supports_volume === false || device.is_restricted || from === null) return say.fixedVolume;
    const level = Math.min(100, Math.max(0, from + direction * Number(slots.step ?? USUAL_STEP)));
    await sendTo(api, device, { method: 'PUT', action: 'volume', query: { volume_percent: `${level}` } });
    return say.volume(level);
  };
}

const nowPlaying: Action = async ({ api, say }) => {
  const playback = await readPlayback(api);
  if (playback?.currently_playing_type === 'ad') return say.advert;
  if (!playback?.item) return playback?.is_playing ? null : say.nothingPlaying;
  const { name, artists, show } = playback.item;
  const by = artists?.map((artist) => artist.name).join(', ') || show?.name;
  return (playback.is_playing ? say.playing : say.pausedOn)(plain(by ? `${name} – ${by}` : name));
};

function deviceNamed(name: string, devices: Device[]): Device | null {
  const kind = closest(name, DEVICE_TYPES)?.type;
  const ofKind = devices.filter(({ type }) => type === kind);
  return closest(name, devices) ?? (ofKind.length === 1 ? (ofKind[0] ?? null) : null);
}

const playPlaylist: Action = async ({ api, say, slots, language, playlists }) => {
  const [all, devices] = await Promise.all([playlists(), slots.device ? listDevices(api) : []]);
  if (!all) return null;
  const device = slots.device ? deviceNamed(`${slots.device}`, devices) : null;
  // With no such device, "Songs on Repeat" may be the playlist's whole name. No part of it may be dropped.
  const playlist =
    slots.device && !device
      ? wholeName(`${slots.playlist} ${language === 'de' ? 'auf' : 'on'} ${slots.device}`, all)
      : closest(`${slots.playlist}`, all);
  if (!playlist) return null;
  const call = { method: 'PUT', action: 'play', body: { context_uri: playlist.uri } } as const;
  await (device ? sendTo(api, device, call) : send(api, call));
  return say.playing(plain(device ? `${playlist.name} (${device.name})` : playlist.name));
};

function wholeName(name: string, playlists: Playlist[]): Playlist | null {
  return closest(
    name,
    playlists.filter((playlist) => / (on|auf) /i.test(playlist.name)),
  );
}

export const ACTIONS: Record<Command, Action> = {
  pause,
  resume,
  next: skip('next'),
  previous: skip('previous'),
  volumeUp: volume(1),
  volumeDown: volume(-1),
  volumeSet: volume(0),
  nowPlaying,
  playPlaylist,
};
