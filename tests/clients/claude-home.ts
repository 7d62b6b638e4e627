import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Wingman } from '../support/wingman.ts';

const DUMMY_KEY = 'sk-ant-dummy-key-for-the-scripted-model';

/** Lays out a home in which Claude Code starts with no first-run dialog and talks to nothing but `modelUrl`. */
export function prepareClaudeCode({ home, env }: Wingman, modelUrl: string) {
  const project = join(home, 'shop');
  mkdirSync(project);
  mkdirSync(join(home, '.claude/plans'), { recursive: true });
  writeFileSync(
    join(home, '.claude.json'),
    JSON.stringify({
      hasCompletedOnboarding: true,
      theme: 'dark',
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    }),
  );
  return {
    project,
    env: {
      HOME: home,
      PATH: env.PATH!,
      TMPDIR: home,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      ANTHROPIC_BASE_URL: modelUrl,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    },
  };
}
