import type { Language } from './phrases/phrases.ts';

/** The few words that the rule summary adds to the thread's own. */
export const WORDING = {
  en: {
    passed: 'Tests passed',
    failed: 'Tests failed',
    commit: 'Committed',
    pushed: 'Pushed',
    pullRequest: 'Opened pull request',
    subagent: 'Subagent finished',
  },
  zh: {
    passed: '测试通过',
    failed: '测试失败',
    commit: '已提交',
    pushed: '已推送',
    pullRequest: '已创建 PR',
    subagent: '子任务完成',
  },
  de: {
    passed: 'Tests bestanden',
    failed: 'Tests fehlgeschlagen',
    commit: 'Commit',
    pushed: 'Gepusht',
    pullRequest: 'Pull Request eröffnet',
    subagent: 'Subagent fertig',
  },
} satisfies Record<Language, Record<string, string>>;

type Wording = (typeof WORDING)[Language];

const SHELL = /^(?:bash|shell|terminal|powershell|exec|exec_command|shell_command|local_shell|run_command)$/i;
const EDITOR = /^(?:(?:multi|notebook)?edit|write|(?:write|edit|create)_file|(?:apply_)?patch)$/i;
const PATCHED_FILE = /\*\*\* (?:Add|Update|Delete) File: ([^\n]+)/g;
/** A test runner where a command starts, so that `cat pytest.ini` is none. */
const RUNS_TESTS =
  /(?:^|[;&|(\n]|-l?c ['"]?) ?(?:(?:\w+=\S{0,80}|timeout \S{1,8}|npx|bunx|time|(?:uv|poetry) run|(?:bundle|pnpm) exec|python3? -m) ){0,4}(?:[\w./]{0,60}\/)?(?:(?:npm|pnpm|yarn|bun|deno|go|cargo|make|mvn|gradlew?|dotnet|swift|mix|playwright)(?: run)?(?: -\S{1,20})? test|node --test|pytest|unittest|vitest|jest|mocha|rspec|phpunit|ctest|tox)(?![\w.-])/;

/** The files that a call writes, if it is one of the clients' editing tools. */
export function editedFiles(name: string, input: string): string[] {
  if (!EDITOR.test(name)) return [];
  const patched = [...input.matchAll(PATCHED_FILE)].map(([, path = '']) => path);
  if (patched.length > 0) return patched;
  const path = /"(?:file_)?path": ?"([^"]+)"/.exec(input)?.[1];
  return path ? [path] : /^[^{\n]+$/.test(input) ? input.split(', ') : [];
}

function countOf(output: string, pattern: RegExp): number {
  return Number([...output.matchAll(pattern)].at(-1)?.[1] ?? 0);
}

function testNews(ok: boolean, output: string, wording: Wording): string | null {
  const failed = countOf(output, /\b([1-9]\d{0,5}) (?:failed|failing|failures?)\b/g);
  const passed = countOf(output, /\b(\d{1,6}) (?:passed|passing)\b/g);
  // A pipe hides the runner's exit code, and a refused or backgrounded call ran nothing: the output decides.
  if (failed > 0) return `${wording.failed} (${failed})`;
  if (/\bFAIL(?:ED)?\b|^not ok|^[#ℹ] fail [1-9]/m.test(output)) return wording.failed;
  if (!ok) return /fail|error|exit(?:ed with)? code/i.test(output) ? wording.failed : null;
  if (passed > 0) return `${wording.passed} (${passed})`;
  return /\b(?:ok|pass|passed)\b/i.test(output) ? wording.passed : null;
}

/** The milestones that a finished shell command stands for. */
export function commandNews(
  call: { name: string; text: string },
  ok: boolean,
  output: string,
  wording: Wording,
): string[] {
  if (!SHELL.test(call.name)) return [];
  const command = call.text;
  const commit =
    /\bgit\b.{0,80}\bcommit\b/.test(command) && /^\[[^\]\n]{1,100} [\da-f]{7,40}\] (.+)/m.exec(output);
  const push =
    ok &&
    /\bgit push\b/.test(command) &&
    /^ [ *+] ?(?:\[new branch\]|[\da-f.]{16,}) .{1,200} -> (\S+)/m.exec(output);
  const pull =
    ok && /\b(?:gh pr|glab mr) create\b/.test(command) && /\/(?:pull|merge_requests)\/(\d+)/.exec(output);
  return [
    RUNS_TESTS.test(command) && testNews(ok, output, wording),
    commit && `${wording.commit}: ${commit[1]}`,
    push && `${wording.pushed}: ${push[1]}`,
    pull && `${wording.pullRequest} #${pull[1]}`,
  ].filter((news) => typeof news === 'string');
}
