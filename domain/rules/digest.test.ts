import { expect, test } from 'vitest';
import { assistant, completed, eventsOf, toolCall, toolResult, user } from '#tests/support/events.ts';
import { emptyFacts } from '../facts/facts.ts';
import { foldEvents } from '../facts/fold.ts';

function digestOf(...events: Record<string, unknown>[]) {
  const { line, milestones, changes } = foldEvents(
    emptyFacts(),
    eventsOf('t:1', ...events),
    Date.now(),
  ).digest;
  return { line, changes, milestones: milestones.map(({ text }) => text) };
}

const ran = (text: string, output = '', ok = true, name = 'Bash') => [
  toolCall('1', text, name),
  toolResult('1', ok, output),
];
const todos = (status: string) => ({ type: 'todos', items: [{ text: 'Round the total', status }] });

test('the line follows the request, the work and the outcome', () => {
  expect(digestOf(user('Fix the **cart**')).line).toBe('Fix the cart');
  expect(digestOf(user('Fix it'), assistant('Great! Reading `cart.ts`:')).line).toBe('Reading cart.ts');
  expect(digestOf(user('Fix it'), todos('in_progress')).line).toBe('Round the total');
  const reply =
    '## Summary\n\nFixed [the cart](https://x.test):\n- **Rounding**\n- Tax\n\nLet me know if you need more.';
  expect(digestOf(user('Fix it'), completed(reply)).line).toBe('Fixed the cart: Rounding; Tax');
});

test('an unfinished turn says what is left, however far down', () => {
  const reply = `Ported the lexer. ${'It has many token kinds and each has a test of its own. '.repeat(9)}The parser is not done yet.`;
  expect(digestOf(user('Port it'), completed(reply)).line).toMatch(
    /^Ported the lexer\..* The parser is not done yet\.$/,
  );
});

test('milestones and changes come from what the tools did', () => {
  const digest = digestOf(
    { type: 'meta', cwd: '/shop' },
    user('Fix the cart'),
    ...ran('npm test | tail', '2 failed, 20 passed'),
    ...ran('/shop/cart.ts', '', true, 'Edit'),
    ...ran('/shop/refused.ts', '', false, 'Write'),
    ...ran('*** Begin Patch\n*** Add File: tax.ts\n+x', '', true, 'apply_patch'),
    todos('completed'),
    ...ran('cat pytest.ini', '1 failed'),
    ...ran('cd api && uv run pytest', '1 failed', false),
    ...ran('cd api && uv run pytest', '22 passed'),
    ...ran('git commit -m "Round totals"', '[main 1a2b3c4] Round totals\n 1 file changed'),
    ...ran('gh pr create --fill', 'https://github.com/a/b/pull/7'),
    { type: 'work_start', workId: 'w', kind: 'subagent', text: 'Review' },
    { type: 'work_end', workId: 'w' },
    completed('The total is right.'),
  );
  expect(digest.changes).toEqual(['cart.ts', 'tax.ts']);
  expect(digest.milestones).toEqual([
    'Tests failed (2)',
    'Round the total',
    'Tests passed (22)',
    'Committed: Round totals',
    'Opened pull request #7',
    'Subagent finished: Review',
    'The total is right.',
  ]);
});

test("milestones are in the thread's language", () => {
  expect(digestOf(user('修复购物车'), user('ok'), ...ran('go test ./...', 'ok')).milestones).toEqual([
    '测试通过',
  ]);
  expect(digestOf(user('Repariere den Export'), ...ran('cargo test', 'ok')).milestones).toEqual([
    'Tests bestanden',
  ]);
});

test('the lists are bounded', () => {
  const edits = Array.from({ length: 50 }, (_, n) => [
    user('Go'),
    ...ran(`${n}.ts`, '', true, 'edit'),
    completed(`Edited file ${n}.`),
  ]);
  const { changes, milestones } = digestOf(...edits.flat());
  expect([changes.length, milestones.length, changes.at(-1)]).toEqual([20, 12, '49.ts']);
});
