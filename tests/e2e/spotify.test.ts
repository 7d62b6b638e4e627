import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { readSignIn, saveSignIn, type SignIn } from '#api/fast-paths/patterns/_spotify/sign-in.ts';
import { DAY, HOUR } from '#domain/time.ts';
import { device, FakeSpotify, refuse } from '#tests/fakes/spotify.ts';
import { completed, user } from '#tests/support/events.ts';
import { PASS, sendMessage } from '#tests/support/fast-path.ts';
import { BIN, Wingman } from '#tests/support/wingman.ts';

let spotify: FakeSpotify;
let wingman: Wingman;
const say = (text: string, more?: object) => sendMessage(wingman, text, more);
const reply = async (text: string, more?: object) => (await say(text, more)).text;
const countOf = (ending: string) => spotify.calls.filter((call) => call.endsWith(ending)).length;

function signIn(more: Partial<SignIn> = {}): void {
  saveSignIn(wingman.wingmanHome, {
    clientId: 'app',
    accessToken: spotify.issueToken(),
    refreshToken: spotify.issueToken(spotify.refreshTokens),
    expiresAt: Date.now() + HOUR,
    consentedAt: Date.now(),
    ...more,
  });
}

beforeAll(async () => {
  spotify = await FakeSpotify.start();
  wingman = await Wingman.start({ ...spotify.env, WINGMAN_FAST_PATH_DEADLINE: '4s' });
});
beforeEach(() => {
  spotify.reset();
  signIn();
});
afterAll(async () => {
  spotify.close();
  await wingman.dispose();
});

describe('commands', () => {
  test('drive the player, and answer in the language asked', async () => {
    expect(await reply('下一首')).toBe('已切到下一首。');
    expect(await reply('what song is this?')).toBe('Playing: Track 2 – The Fakes');
    expect(await reply('previous song')).toBe('Previous track.');
    expect(await reply('resume the music')).toBe('The music is already playing.');
    expect(await reply('louder')).toBe('Volume 60%.');
    expect(await reply('volume down by ninety')).toBe('Volume 0%.');
    const sender = { id: 'anke', authorized: true };
    expect(await reply('Lautstärke auf dreißig', { sender })).toBe('Lautstärke 30 %.');
    expect(await reply('Pause', { sender })).toBe('Musik pausiert.');
    expect(await reply('pause')).toBe('The music is already paused.');
    expect(spotify.player).toMatchObject({ track: 1, playing: false, active: { volume_percent: 30 } });
  });

  test('find a playlist on any page, and pass when the name or the device is unclear', async () => {
    spotify.player.playlists = [...Array(60).fill(null), 'Deep Focus', 'Run 1', 'Run 2', 'Songs on Repeat'];
    spotify.player.devices.push(device('Pixel 9', { type: 'Smartphone' }));
    expect(await reply('play playlist deep fokus on my phone')).toBe('Playing: Deep Focus (Pixel 9)');
    expect(spotify.player).toMatchObject({
      context: 'spotify:playlist:Deep Focus',
      active: { name: 'Pixel 9' },
    });
    expect(await reply('play playlist songs on repeat')).toBe('Playing: Songs on Repeat');
    for (const text of ['play playlist run', 'play playlist jazz', 'play playlist deep focus on tv'])
      expect(await say(text)).toEqual(PASS);
    expect(countOf('/playlists')).toBe(2);
  });

  test('wake the only device, and never choose between two', async () => {
    Object.assign(spotify.player, { active: null, playing: false });
    expect(await reply('pause')).toBe('Nothing is playing.');
    expect(await reply('resume the music')).toBe('Playing again.');
    Object.assign(spotify.player, { active: null, devices: [device('A'), device('B')] });
    expect(await reply('next song')).toMatch(/^Open Spotify/);
  });

  test('say why Spotify refuses', async () => {
    spotify.player.active!.supports_volume = false;
    expect(await reply('louder')).toMatch(/does not let Spotify change its volume/);
    spotify.player.premium = false;
    expect(await reply('pause')).toMatch(/Premium/);
    spotify.intercept = ({ method }, response) =>
      method === 'PUT' && (refuse(response, 403, 'UNKNOWN'), true);
    expect(await reply('pause')).toBe('Spotify does not allow that right now.');
    spotify.intercept = (_request, response) => response.status(403).send('The user may not be registered.');
    expect(await reply('next song')).toMatch(/user list/);
  });

  test('an unconfirmed skip is neither repeated nor passed on, and a failed read passes', async () => {
    spotify.intercept = () => true;
    expect(await reply('next song')).toMatch(/may have happened/);
    spotify.intercept = (_request, response) => response.status(502).end();
    expect(await reply('next song')).toMatch(/may have happened/);
    expect(countOf('/next')).toBe(2);
    expect(await say('what song is this')).toEqual(PASS);
  });

  test('after a 429 nothing is sent until its time has passed', async () => {
    const lent = { spotify: { accessToken: spotify.issueToken() } };
    expect(await reply('next song', lent)).toBe('Next track.');
    expect(await say('next song', { spotify: { accessToken: 'expired' } })).toEqual(PASS);
    spotify.reset();
    spotify.intercept = (_request, response) => (
      refuse(response.set('Retry-After', '21600'), 429, 'QUOTA_EXCEEDED'),
      true
    );
    for (const text of ['next song', 'louder'])
      expect(await reply(text, lent)).toMatch(/quota is spent.*in 6 hours/);
    expect(spotify.calls).toHaveLength(1);
  });
});

describe('a bare word', () => {
  const ENDINGS = {
    active: [],
    waiting: [{ type: 'ask', askId: 'a', kind: 'question', text: 'Go on?' }],
    stalled: [{ type: 'turn_end', outcome: 'failed' }],
    idle: [{ type: 'turn_end', outcome: 'interrupted' }],
    done: [completed('Fixed the cart. All tests pass.')],
  };
  beforeAll(async () => {
    for (const [status, ending] of Object.entries(ENDINGS)) {
      await wingman.emit(`t:${status}`, user('Fix the cart'), ...ending);
      expect(await wingman.thread(`t:${status}`)).toMatchObject({ status });
    }
  });

  test.each(['active', 'waiting', 'stalled', 'idle'])('goes to an agent that is %s', async (status) => {
    for (const text of ['Weiter', 'continue', '继续', 'stop', 'next'])
      expect(await say(text, { threadId: `t:${status}` })).toEqual(PASS);
    expect(spotify.calls).toEqual([]);
  });

  test('is taken in a thread at rest, when it fits what the player is doing', async () => {
    const chat = { threadId: 't:done' };
    expect(await say('weiter', chat)).toEqual(PASS);
    expect(await say('stop', { ...chat, busy: true })).toEqual(PASS);
    expect(await reply('stop', chat)).toBe('Music paused.');
    expect(await say('stop', chat)).toEqual(PASS);
    expect(await reply('weiter', chat)).toBe('Die Musik läuft wieder.');
  });

  test('"pause" during a turn is taken only while music plays', async () => {
    expect(await reply('pause', { threadId: 't:active' })).toBe('Music paused. The task goes on.');
    expect(await say('pause', { threadId: 't:active' })).toEqual(PASS);
  });
});

describe('the sign-in', () => {
  async function connect(finish: (redirect: string, stdin: NodeJS.WritableStream) => unknown) {
    const child = spawn(process.execPath, [BIN, 'connect', 'spotify', '--client-id', 'app'], {
      env: wingman.env,
    });
    const closed = once(child, 'close');
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    await expect.poll(() => output).toContain('paste');
    const consent = await fetch(/http\S+/.exec(output)![0], { redirect: 'manual' });
    await finish(consent.headers.get('location')!, child.stdin);
    return { code: (await closed)[0], output };
  }

  test('is made in the browser or by pasting, kept private, and undone', async () => {
    await wingman.run(['disconnect', 'spotify']);
    expect(await say('next song')).toEqual(PASS);
    expect((await wingman.run(['connect', 'spotify'])).stderr).toContain('--client-id');
    const denied = await connect((url) => fetch(url.replace(/code=[^&]+/, 'error=access_denied')));
    expect(denied).toMatchObject({ code: 1, output: expect.stringContaining('access_denied') });

    const inBrowser = await connect(async (url) => {
      expect((await fetch(url.replace('state=', 'state=x'))).status).toBe(400);
      await fetch(url);
    });
    expect(inBrowser.code).toBe(0);
    expect((await connect((url, stdin) => stdin.write(` ${url}\r\n`))).code).toBe(0);
    expect(statSync(join(wingman.wingmanHome, 'spotify.json')).mode & 0o777).toBe(0o600);
    expect(await reply('next song')).toBe('Next track.');
  });

  test.each([true, false])('is refreshed once for parallel commands (rotation: %s)', async (rotates) => {
    spotify.rotatesTokens = rotates;
    signIn({ accessToken: 'revoked' });
    await Promise.all([say('next song'), say('next song'), say('next song')]);
    expect([spotify.player.track, countOf('/api/token')]).toEqual([4, 1]);
    expect(spotify.refreshTokens).toContain(readSignIn(wingman.wingmanHome)!.refreshToken);
  });

  test('outlasts an outage, but not invalid_grant', async () => {
    signIn({ expiresAt: 0, refreshToken: 'dead' });
    spotify.intercept = (_request, response) => response.status(503).end();
    expect(await say('next song')).toEqual(PASS);
    spotify.reset();
    expect(await reply('next song')).toContain('wingman connect spotify');
    expect(existsSync(join(wingman.wingmanHome, 'spotify.json'))).toBe(false);
  });

  test('warns once a day that it will end', async () => {
    signIn({ consentedAt: Date.now() - 175 * DAY });
    expect(await reply('next song')).toContain('ends in 5 days');
    expect(await reply('next song')).toBe('Next track.');
  });
});
