import { type ReactNode, useId, useState } from 'react';
import type { Question } from '#domain/events.ts';
import { useAnswerText } from './text.ts';
import type { Answering } from './use-answering.tsx';

interface Draft {
  picked: string[];
  words: string;
}

const BLANK: Draft = { picked: [], words: '' };

function QuestionField({
  question,
  draft,
  onChange,
}: {
  question: Question;
  draft: Draft;
  onChange: (draft: Draft) => void;
}): ReactNode {
  const text = useAnswerText();
  const name = useId();
  const { multiple, choices } = question;
  const prompt = choices.length > 0 ? text.otherReply : text.reply;

  function pick(label: string, checked: boolean): void {
    const others = draft.picked.filter((each) => each !== label);
    onChange(
      multiple ? { ...draft, picked: checked ? [...others, label] : others } : { picked: [label], words: '' },
    );
  }

  return (
    <fieldset className="question">
      <legend>{question.text}</legend>
      {choices.map(({ id, label, description }) => (
        <label key={id} className="row">
          <input
            type={multiple ? 'checkbox' : 'radio'}
            name={name}
            checked={draft.picked.includes(label)}
            onChange={(event) => pick(label, event.target.checked)}
          />
          <span>
            {label} {description && <span className="faint">{description}</span>}
          </span>
        </label>
      ))}
      <input
        className="field"
        aria-label={prompt}
        placeholder={prompt}
        value={draft.words}
        onChange={(event) => onChange({ picked: multiple ? draft.picked : [], words: event.target.value })}
      />
    </fieldset>
  );
}

export function QuestionsForm({
  questions,
  answering,
}: {
  questions: Question[];
  answering: Answering;
}): ReactNode {
  const text = useAnswerText();
  const [drafts, setDrafts] = useState(questions.map(() => BLANK));
  const given = drafts.map(({ picked, words }) => [...picked, words.trim()].filter(Boolean));
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const entries = questions.map(
          (question, index) =>
            [question.text, question.multiple ? given[index]! : given[index]![0]!] as const,
        );
        answering.answer({ answers: Object.fromEntries(entries) });
      }}
    >
      {questions.map((question, index) => (
        <QuestionField
          key={index}
          question={question}
          draft={drafts[index]!}
          onChange={(draft) => setDrafts(drafts.with(index, draft))}
        />
      ))}
      <button
        className="button primary ask-more"
        disabled={!answering.ready || given.some((each) => each.length === 0)}
      >
        {text.sendAll}
      </button>
    </form>
  );
}
