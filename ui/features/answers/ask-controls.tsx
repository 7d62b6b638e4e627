import { ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { DENY } from '#domain/facts/asks.ts';
import type { Ask } from '#domain/thread.ts';
import { IconButton } from '../../components/controls.tsx';
import { useAnswerText } from './text.ts';
import type { Answering } from './use-answering.tsx';

const LAST_DIGIT = 9;

export function Choices({
  ask: { kind, choices },
  answering,
}: {
  ask: Ask;
  answering: Answering;
}): ReactNode {
  const text = useAnswerText();
  if (choices.length === 0) return null;
  return (
    <div className={choices.some(({ description }) => description) ? 'choices described' : 'choices'}>
      {choices.map(({ id, label, description }, index) => (
        <button
          key={id}
          type="button"
          className={index === 0 && kind !== 'question' && id !== DENY ? 'button primary' : 'button'}
          data-key={index + 1}
          disabled={!answering.ready}
          onClick={() => answering.answer({ choiceId: id })}
        >
          {index < LAST_DIGIT && <kbd aria-hidden>{index + 1}</kbd>}
          <span>
            {(kind === 'approval' && text.stockLabels.get(label)) || label}{' '}
            {description && <span className="faint">{description}</span>}
          </span>
        </button>
      ))}
    </div>
  );
}

export function ReplyBox({ prompt, answering }: { prompt: string; answering: Answering }): ReactNode {
  const text = useAnswerText();
  const [draft, setDraft] = useState('');
  const canSend = answering.ready && draft.trim() !== '';

  function submit(): void {
    if (canSend) answering.answer({ text: draft.trim() });
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Enter also confirms an input method's candidate; Safari tells that only by the key code.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || event.keyCode === 229)
      return;
    event.preventDefault();
    submit();
  }

  return (
    <div className="field reply">
      <textarea
        rows={1}
        aria-label={prompt}
        placeholder={prompt}
        data-key="r"
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <IconButton icon={ArrowUp} label={text.send} disabled={!canSend} onClick={submit} />
    </div>
  );
}
