import { z } from 'zod';
import { SECOND } from '../time.ts';
import { durationSetting, urlSetting } from './values.ts';

const baseUrl = urlSetting.transform((url) => url.replace(/\/+$/, ''));

export const fastPathSettings = z
  .object({
    WINGMAN_FAST_PATH_DEADLINE: durationSetting.default(2.5 * SECOND),
    WINGMAN_SPOTIFY_CLIENT_ID: z.string().optional(),
    WINGMAN_SPOTIFY_API_URL: baseUrl.default('https://api.spotify.com/v1'),
    WINGMAN_SPOTIFY_ACCOUNTS_URL: baseUrl.default('https://accounts.spotify.com'),
  })
  .transform((env) => ({
    deadline: env.WINGMAN_FAST_PATH_DEADLINE,
    spotify: {
      clientId: env.WINGMAN_SPOTIFY_CLIENT_ID,
      apiUrl: env.WINGMAN_SPOTIFY_API_URL,
      accountsUrl: env.WINGMAN_SPOTIFY_ACCOUNTS_URL,
    },
  }));

export type FastPathSettings = z.output<typeof fastPathSettings>;
