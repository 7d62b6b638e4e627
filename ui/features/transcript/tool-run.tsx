import type { ReactNode } from 'react';
import { Elapsed } from '../../components/time.tsx';
import { useTranscript } from './context.ts';
import { Fold } from './fold.tsx';
import type { ToolUse } from './rows.ts';
import { useTranscriptText } from './text.ts';

const seqsOf = ({ call, result }: ToolUse): (number | undefined)[] => [call.seq, result?.seq];

function Outcome({ uses }: { uses: ToolUse[] }): ReactNode {
  const text = useTranscriptText();
  const { activity } = useTranscript().thread;
  const failed = uses.filter(({ result }) => result?.ok === false).length;
  const isRunning =
    activity && uses.some(({ call, result }) => !result && Date.parse(call.at) >= Date.parse(activity.since));
  return (
    <>
      {failed > 0 && (
        <span className="tag" data-tone="stalled">
          {text.failed(failed, uses.length)}
        </span>
      )}
      {isRunning && (
        <span className="tag" data-tone="active">
          {text.running} <Elapsed since={activity.since} />
        </span>
      )}
    </>
  );
}

function ToolCall({ use }: { use: ToolUse }): ReactNode {
  const { call, result } = use;
  const line = (
    <>
      <strong className="truncate">{call.name}</strong>
      <code className="truncate">{call.text}</code>
      <Outcome uses={[use]} />
    </>
  );
  return (
    <Fold id={`call ${call.seq}`} seqs={seqsOf(use)} line={line}>
      {call.text && <pre className="code-box">{call.text}</pre>}
      {result?.text && <pre className="code-box soft">{result.text}</pre>}
    </Fold>
  );
}

export function ToolRun({ uses }: { uses: ToolUse[] }): ReactNode {
  const text = useTranscriptText();
  if (uses.length === 1) return <ToolCall use={uses[0]!} />;
  const counts = new Map<string, number>();
  for (const { call } of uses) counts.set(call.name, (counts.get(call.name) ?? 0) + 1);
  const line = (
    <>
      <strong className="truncate">{text.toolCalls(uses.length)}</strong>
      <span className="truncate">
        {[...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)).join(', ')}
      </span>
      <Outcome uses={uses} />
    </>
  );
  return (
    <Fold id={`run ${uses[0]!.call.seq}`} seqs={uses.flatMap(seqsOf)} line={line}>
      <div>
        {uses.map((use) => (
          <ToolCall key={use.call.seq} use={use} />
        ))}
      </div>
    </Fold>
  );
}
