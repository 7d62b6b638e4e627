import { z } from 'zod';
import type { NoticePolicy } from '../notices/situation.ts';
import { MINUTE, SECOND } from '../time.ts';
import { durationSetting, urlSetting } from './values.ts';

export const LARK_SITES = { feishu: 'https://open.feishu.cn', lark: 'https://open.larksuite.com' } as const;

/** How a click on a card reaches Wingman: not at all, over its own long connection, or through Hermes. */
export const CLICK_ROUTES = ['off', 'connection', 'hermes'] as const;

export interface LarkApp {
  baseUrl: string;
  id: string;
  secret: string;
}

export interface LarkSettings {
  app: LarkApp;
  chatId: string;
  clicks: (typeof CLICK_ROUTES)[number];
  /** The `open_id` of each person who may answer. Empty admits nobody. */
  allowedUsers: string[];
}

export interface WebhookSettings {
  url: string;
  secret?: string;
}

export interface NoticeSettings {
  lark: LarkSettings | null;
  larkBot: WebhookSettings | null;
  webhook: Required<WebhookSettings> | null;
  policy: NoticePolicy;
}

const webhookUrl = urlSetting.refine(
  (url) => !/^https?:\/\/[^/]*@/i.test(url),
  'must not hold a user name or a password',
);

const variables = z.object({
  WINGMAN_LARK_APP_ID: z.string().optional(),
  WINGMAN_LARK_APP_SECRET: z.string().optional(),
  WINGMAN_LARK_CHAT_ID: z.string().optional(),
  WINGMAN_LARK_BASE_URL: webhookUrl.default(LARK_SITES.feishu),
  WINGMAN_LARK_CLICKS: z.enum(CLICK_ROUTES, `must be one of ${CLICK_ROUTES.join(', ')}`).default('off'),
  WINGMAN_LARK_ALLOWED_USERS: z.string().default(''),
  WINGMAN_LARK_WEBHOOK_URL: webhookUrl.optional(),
  WINGMAN_LARK_WEBHOOK_SECRET: z.string().optional(),
  WINGMAN_WEBHOOK_URL: webhookUrl.optional(),
  WINGMAN_WEBHOOK_SECRET: z.string().optional(),
  WINGMAN_NOTICE_MIN_TURN: durationSetting.default(30 * SECOND),
  WINGMAN_NOTICE_STALL_AFTER: durationSetting.default(20 * SECOND),
  WINGMAN_NOTICE_GATHER: durationSetting.default(2 * SECOND),
  WINGMAN_NOTICE_PRESENCE: durationSetting.default(40 * SECOND),
  WINGMAN_NOTICE_ASK_HOLD: durationSetting.default(2 * MINUTE),
  WINGMAN_NOTICE_CARD_GAP: durationSetting.default(30 * SECOND),
});

type Variables = z.output<typeof variables>;

/** Half a set-up would send nothing and say nothing. */
const NEEDS: [given: keyof Variables, needed: keyof Variables][] = [
  ['WINGMAN_LARK_APP_ID', 'WINGMAN_LARK_APP_SECRET'],
  ['WINGMAN_LARK_APP_ID', 'WINGMAN_LARK_CHAT_ID'],
  ['WINGMAN_LARK_APP_SECRET', 'WINGMAN_LARK_APP_ID'],
  ['WINGMAN_WEBHOOK_URL', 'WINGMAN_WEBHOOK_SECRET'],
];

function larkOf(env: Variables): LarkSettings | null {
  const { WINGMAN_LARK_APP_ID: id, WINGMAN_LARK_APP_SECRET: secret, WINGMAN_LARK_CHAT_ID: chatId } = env;
  if (!id || !secret || !chatId) return null;
  return {
    app: { baseUrl: env.WINGMAN_LARK_BASE_URL.replace(/\/+$/, ''), id, secret },
    chatId,
    clicks: env.WINGMAN_LARK_CLICKS,
    allowedUsers: env.WINGMAN_LARK_ALLOWED_USERS.split(/[\s,，]+/).filter(Boolean),
  };
}

export const noticeSettings = variables
  .superRefine((env, context) => {
    for (const [given, needed] of NEEDS) {
      if (env[given] && !env[needed])
        context.addIssue({ code: 'custom', path: [needed], message: `is needed with ${given}` });
    }
  })
  .transform((env): NoticeSettings => {
    const {
      WINGMAN_LARK_WEBHOOK_URL: botUrl,
      WINGMAN_WEBHOOK_URL: url,
      WINGMAN_WEBHOOK_SECRET: secret,
    } = env;
    return {
      lark: larkOf(env),
      larkBot: botUrl ? { url: botUrl, secret: env.WINGMAN_LARK_WEBHOOK_SECRET } : null,
      webhook: url && secret ? { url, secret } : null,
      policy: {
        minTurn: env.WINGMAN_NOTICE_MIN_TURN,
        stallAfter: env.WINGMAN_NOTICE_STALL_AFTER,
        gather: env.WINGMAN_NOTICE_GATHER,
        presence: env.WINGMAN_NOTICE_PRESENCE,
        askHold: env.WINGMAN_NOTICE_ASK_HOLD,
        cardGap: env.WINGMAN_NOTICE_CARD_GAP,
      },
    };
  });
