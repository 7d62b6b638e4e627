import type { Command } from 'commander';

async function deleteThread(threadId: string): Promise<void> {
  const { callApi } = await import('../api-client.ts');
  await callApi('DELETE', `/v1/threads/${encodeURIComponent(threadId)}`);
  console.log(`Deleted ${threadId}. The agent's own files are untouched.`);
}

export default function register(program: Command): void {
  program
    .command('delete')
    .description('delete a thread for good, with its summaries and memories')
    .argument('<thread>', 'a thread id, as `status` shows it')
    .action(deleteThread);
}
