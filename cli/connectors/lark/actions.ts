import { randomUUID } from 'node:crypto';
import { whyNoConnection } from '#activities/notifiers/lark/clicks.ts';
import { LarkClient, postToBot } from '#activities/notifiers/lark/client.ts';
import { LarkError } from '#activities/notifiers/lark/lark-error.ts';
import { callbackButton, frame, paragraph } from '#activities/notifiers/lark/render-card.ts';
import { messageOf, UserError } from '#domain/errors.ts';
import { TEST_BUTTON } from '#domain/notices/click.ts';
import type { Notice } from '#domain/notices/notice.ts';
import type { LarkSettings, NoticeSettings } from '#domain/settings/notices.ts';
import { type Environment, parseSettings } from '#domain/settings/settings.ts';
import { callApi } from '../../api-client.ts';
import { readEnvironment } from '../../home.ts';
import type { Finding } from '../connector.ts';
import { saveSettings } from '../env-file.ts';
import { deadline, gatherApp, type LarkOptions } from './gather.ts';

const NAMES = [
  'APP_ID',
  'APP_SECRET',
  'BASE_URL',
  'CHAT_ID',
  'CLICKS',
  'ALLOWED_USERS',
  'WEBHOOK_URL',
  'WEBHOOK_SECRET',
].map((name) => `WINGMAN_LARK_${name}`);
const UNSET: Environment = Object.fromEntries(NAMES.map((name) => [name, undefined]));
const GREETING = 'Wingman will tell you here when an agent needs you, stalls or finishes.';
const FIND_YOUR_ID =
  'Click the test card\'s button to see your id, then run "wingman connect lark --allow ID".';

async function sendTest({ lark, larkBot }: NoticeSettings): Promise<void> {
  if (larkBot) await postToBot(larkBot, GREETING, deadline());
  if (!lark) return;
  const content = frame({ title: 'Wingman is connected', subtitle: 'A test card', colour: 'green' }, [
    paragraph(GREETING),
    lark.clicks !== 'off' && callbackButton('Check that I may answer', TEST_BUTTON),
  ]);
  await new LarkClient(lark.app).send(
    lark.chatId,
    { type: 'interactive', content, uuid: randomUUID() },
    deadline(),
  );
}

function clickFindings(lark: LarkSettings, environment: Environment): Finding[] {
  const obstacle = lark.clicks === 'connection' && whyNoConnection(lark.app.id, environment);
  if (obstacle)
    return [
      {
        level: 'fail',
        text: obstacle,
        remedy: "Use --clicks hermes on Hermes' app, or give Wingman an app of its own.",
      },
    ];
  if (lark.clicks === 'off' || lark.allowedUsers.length > 0) return [];
  return [
    {
      level: 'warn',
      text: 'Nobody may answer from Lark yet, so cards have no buttons',
      remedy: FIND_YOUR_ID,
    },
  ];
}

function warnOfShell(saved: Environment): void {
  const overruling = NAMES.filter((name) => process.env[name] && process.env[name] !== saved[name]);
  if (overruling.length > 0)
    console.log(`This shell sets ${overruling.join(', ')}, which overrules what is saved.`);
}

async function connectLark(options: LarkOptions): Promise<void> {
  const environment = readEnvironment();
  const chosen = options.webhook
    ? { WINGMAN_LARK_WEBHOOK_URL: options.webhook, WINGMAN_LARK_WEBHOOK_SECRET: options.webhookSecret }
    : await gatherApp(options, environment);
  const { notices } = parseSettings(chosen);
  const [finding] = notices.lark ? clickFindings(notices.lark, environment) : [];
  if (finding?.level === 'fail') throw new UserError(`${finding.text}. ${finding.remedy}`);
  await sendTest(notices);
  saveSettings({ ...UNSET, ...chosen });
  console.log(
    `Sent a test ${notices.lark ? 'card' : 'message'} and saved the settings. Restart Wingman to use them.`,
  );
  if (finding) console.log(`${finding.text}. ${finding.remedy}`);
  warnOfShell(chosen);
}

export async function connect(options: LarkOptions): Promise<void> {
  await connectLark(options).catch((error: unknown) => {
    throw error instanceof LarkError ? new UserError(`${error.message}. Nothing was saved.`) : error;
  });
}

export async function disconnect(): Promise<void> {
  saveSettings(UNSET);
  console.log("Removed Lark's settings. Restart Wingman to stop its notices.");
  warnOfShell(UNSET);
}

async function signInFinding({ app }: LarkSettings): Promise<Finding> {
  try {
    await new LarkClient(app).token(deadline());
    return { level: 'ok', text: `The Lark app ${app.id} signs in` };
  } catch (error) {
    return {
      level: 'fail',
      text: messageOf(error),
      remedy: 'Check the network, or run "wingman connect lark --app-secret …".',
    };
  }
}

/** A chat that the bot has left, or a spent quota, shows only when something is sent. */
async function deliveryFindings(): Promise<Finding[]> {
  const { notices } = await callApi<{ notices: Notice[] }>('GET', '/v1/notices').catch(() => ({
    notices: [],
  }));
  const last = notices.find(
    ({ channel, state, attempts }) => channel === 'lark' && state !== 'dropped' && attempts > 0,
  );
  if (!last?.detail || last.state === 'sent') return [];
  const remedy = 'Run "wingman connect lark" to send a test.';
  return [{ level: 'warn', text: `The last Lark notice is ${last.state}: ${last.detail}`, remedy }];
}

export async function check(): Promise<Finding[]> {
  const environment = readEnvironment();
  const { lark, larkBot } = parseSettings(environment).notices;
  if (lark)
    return [await signInFinding(lark), ...clickFindings(lark, environment), ...(await deliveryFindings())];
  return larkBot
    ? [{ level: 'ok', text: 'Lark notices go to a custom bot' }, ...(await deliveryFindings())]
    : [];
}
