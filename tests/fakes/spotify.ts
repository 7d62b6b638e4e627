import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import express, { type Request, type Response } from 'express';

export interface FakeDevice {
  id: string | null;
  name: string;
  type: string;
  is_restricted: boolean;
  supports_volume: boolean;
  volume_percent: number | null;
}

export function device(name: string, more: Partial<FakeDevice> = {}): FakeDevice {
  const usual = { type: 'Speaker', is_restricted: false, supports_volume: true, volume_percent: 50 };
  return { id: `id-${name}`, name, ...usual, ...more };
}

export function refuse(response: Response, status: number, reason?: string): void {
  response.status(status).json({ error: { status, message: 'Player command failed', reason } });
}

function usualPlayer() {
  const kitchen = device('Kitchen');
  return {
    devices: [kitchen],
    active: kitchen as FakeDevice | null,
    playing: true,
    track: 1,
    context: null as string | null,
    premium: true,
    /** Null stands for one of Spotify's own lists. */
    playlists: [] as (string | null)[],
  };
}

/** Spotify's accounts service and player API, on loopback. */
export class FakeSpotify {
  player = usualPlayer();
  /** Each call, such as `POST /v1/me/player/next`. */
  calls: string[] = [];
  rotatesTokens = true;
  /** Takes over each call for which it returns true. */
  intercept: (request: Request, response: Response) => unknown = () => false;
  readonly accessTokens = new Set<string>();
  readonly refreshTokens = new Set<string>();
  readonly #consents = new Map<string, Record<string, string>>();
  readonly #server: Server = this.#app().listen(0, '127.0.0.1');

  static async start(): Promise<FakeSpotify> {
    const spotify = new FakeSpotify();
    await once(spotify.#server, 'listening');
    return spotify;
  }

  get env() {
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return { WINGMAN_SPOTIFY_API_URL: `${url}/v1`, WINGMAN_SPOTIFY_ACCOUNTS_URL: url };
  }

  issueToken(tokens = this.accessTokens): string {
    const token = randomUUID();
    tokens.add(token);
    return token;
  }

  reset(): void {
    Object.assign(this, { player: usualPlayer(), calls: [], rotatesTokens: true, intercept: () => false });
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #app() {
    const app = express().use(express.json(), express.urlencoded());
    app.use((request, response, next) => {
      this.calls.push(`${request.method} ${request.path}`);
      if (!this.intercept(request, response)) next();
    });
    app.get('/authorize', (request, response) => {
      const query = request.query as Record<string, string>;
      if (!query.redirect_uri?.startsWith('http://127.0.0.1:') || query.code_challenge_method !== 'S256')
        return void response.status(400).send('INVALID_CLIENT: Invalid redirect URI');
      const code = randomUUID();
      this.#consents.set(code, query);
      response.redirect(`${query.redirect_uri}?code=${code}&state=${query.state}`);
    });
    app.post('/api/token', ({ body }, response) => this.#grant(body, response));
    app.use(({ headers }, response, next) =>
      this.accessTokens.has(headers.authorization?.replace('Bearer ', '') ?? '')
        ? next()
        : refuse(response, 401),
    );
    app.get('/v1/me/player', (_request, response) => {
      const { active, playing, track } = this.player;
      if (!active) return void response.status(204).end();
      const item = { name: `Track ${track}`, artists: [{ name: 'The Fakes' }] };
      response.json({ device: active, is_playing: playing, currently_playing_type: 'track', item });
    });
    app.get('/v1/me/player/devices', (_request, response) => response.json({ devices: this.player.devices }));
    app.get('/v1/me/playlists', ({ query }, response) => {
      const offset = Number(query.offset ?? 0);
      const end = offset + Math.min(50, Number(query.limit ?? 20));
      const { playlists } = this.player;
      response.json({
        items: playlists.slice(offset, end).map((name) => name && { name, uri: `spotify:playlist:${name}` }),
        next:
          end < playlists.length
            ? `${this.env.WINGMAN_SPOTIFY_API_URL}/users/me/playlists?offset=${end}&limit=50`
            : null,
      });
    });
    app.post('/v1/me/player/:action', (request, response) => this.#command(request, response));
    app.put('/v1/me/player/:action', (request, response) => this.#command(request, response));
    return app;
  }

  #grant(form: Record<string, string>, response: Response): void {
    const refreshes = form.grant_type === 'refresh_token';
    const consent = this.#consents.get(form.code ?? '');
    const challenge = createHash('sha256')
      .update(form.code_verifier ?? '')
      .digest('base64url');
    const valid = refreshes
      ? this.refreshTokens.has(form.refresh_token!)
      : consent?.code_challenge === challenge && consent.redirect_uri === form.redirect_uri;
    if (!form.client_id) return void response.status(400).json({ error: 'invalid_client' });
    if (!valid) return void response.status(400).json({ error: 'invalid_grant' });
    const rotates = !refreshes || this.rotatesTokens;
    if (rotates) this.refreshTokens.delete(form.refresh_token!);
    this.#consents.delete(form.code ?? '');
    response.json({
      access_token: this.issueToken(),
      expires_in: 3600,
      refresh_token: rotates ? this.issueToken(this.refreshTokens) : undefined,
    });
  }

  #command({ method, params: { action }, query, body }: Request, response: Response): void {
    const { player } = this;
    const skips = action === 'next' || action === 'previous';
    if (skips !== (method === 'POST')) return refuse(response, 405);
    if (!player.premium) return refuse(response, 403, 'PREMIUM_REQUIRED');
    const target = query.device_id ? player.devices.find(({ id }) => id === query.device_id) : player.active;
    if (!target) return refuse(response, 404, 'NO_ACTIVE_DEVICE');
    if (skips) player.track += action === 'next' ? 1 : -1;
    else if (action === 'volume') {
      if (!target.supports_volume) return refuse(response, 403, 'VOLUME_CONTROL_DISALLOW');
      target.volume_percent = Number(query.volume_percent);
    } else {
      if (!body?.context_uri && player.playing === (action === 'play'))
        return refuse(response, 403, 'UNKNOWN');
      player.playing = action === 'play';
      player.context = body?.context_uri ?? player.context;
    }
    player.active = target;
    // The docs promise 204, but the service often sends a short text that is not JSON.
    if (action === 'volume') response.status(204).end();
    else response.send('Xq3vB7kPz0');
  }
}
