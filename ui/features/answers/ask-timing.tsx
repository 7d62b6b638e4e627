import type { ReactNode } from 'react';
import type { Ask } from '#domain/thread.ts';
import { Elapsed, Remaining } from '../../components/time.tsx';
import { useAnswerText } from './text.ts';

export function AskTiming({ ask: { at, expiresAt } }: { ask: Ask }): ReactNode {
  const text = useAnswerText();
  return (
    <span className="faint">
      {text.waited} <Elapsed since={at} />
      {expiresAt && (
        <>
          {` · ${text.beforeExpiry}`}
          <Remaining until={expiresAt} />
          {text.afterExpiry}
        </>
      )}
    </span>
  );
}
