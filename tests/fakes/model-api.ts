import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** What to do with one call. The default is a good answer. */
export interface Script {
  answer?: Record<string, unknown>;
  text?: string;
  stop?: string;
  status?: number;
  code?: string;
  message?: string;
  headers?: Record<string, string>;
  hang?: boolean;
  drop?: boolean;
}

export const ANSWER = {
  line: 'The model speaks.',
  verdict: 'finished',
  milestones: [],
  changes: [],
  choices: [],
};

function anthropicBody({ status, code, message, stop }: Script, text: string) {
  if (status) return { type: 'error', error: { type: 'api_error', message, details: { error_code: code } } };
  const content = [
    { type: 'thinking', thinking: '', signature: '' },
    { type: 'text', text },
  ];
  const usage = { input_tokens: 3000, output_tokens: 300 };
  return { type: 'message', role: 'assistant', content, stop_reason: stop ?? 'end_turn', usage };
}

function openAiBody({ status, code, message, stop }: Script, content: string) {
  if (status) return { error: { message, code } };
  const usage = { prompt_tokens: 3000, completion_tokens: 300 };
  return { choices: [{ finish_reason: stop ?? 'stop', message: { role: 'assistant', content } }], usage };
}

/** Anthropic's Messages API and OpenAI's Chat Completions API, on loopback. */
export async function startModelApi() {
  const calls: { headers: IncomingHttpHeaders; body: any }[] = [];
  const api = { url: '', calls, script: (() => ({})) as (body: any) => Script, close };

  const server = createServer(async (request, response) => {
    const body: any = await json(request);
    const bodyOf = { '/v1/messages': anthropicBody, '/v1/chat/completions': openAiBody }[request.url!];
    if (!bodyOf) return void response.writeHead(404).end();
    calls.push({ headers: request.headers, body });
    const unsupported =
      bodyOf === anthropicBody && ['temperature', 'top_p', 'top_k'].some((name) => name in body);
    const script: Script = {
      message: 'Scripted error',
      ...(unsupported ? { status: 400 } : api.script(body)),
    };
    if (script.hang) return;
    if (script.drop) return void request.socket.destroy();
    const text = script.text ?? JSON.stringify({ ...ANSWER, ...script.answer });
    response.writeHead(script.status ?? 200, { 'content-type': 'application/json', ...script.headers });
    response.end(JSON.stringify(bodyOf(script, text)));
  });

  function close() {
    server.closeAllConnections();
    server.close();
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  api.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return api;
}
