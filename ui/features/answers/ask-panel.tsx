import './answers.css';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { makeVisible } from '#domain/text/visible.ts';
import type { Ask, Thread } from '#domain/thread.ts';
import { Marked } from '../../components/marked.tsx';
import { clientName } from '../../lib/format.ts';
import { threadPage } from '../../lib/location.ts';
import { onDemand } from '../../lib/on-demand.tsx';
import { AnswerToAsk } from './answer-state.tsx';
import { Choices, ReplyBox } from './ask-controls.tsx';
import { QuestionsForm } from './questions-form.tsx';
import { useAnswerText } from './text.ts';
import { useAnswering } from './use-answering.tsx';

const Markdown = onDemand(
  () => import('../../components/markdown.tsx'),
  ({ text }) => <p className="plain-text">{text}</p>,
);

/** A card has room for this much; a longer ask is answered on its page, where all of it shows. */
const BRIEF = { characters: 700, lines: 12 };
const CODE_POINT_LABEL = /(⟨U\+[\dA-F]+⟩)/;
const SHIMS = new Map([
  ['cc', 'claude'],
  ['pi', 'pi'],
]);

function AskText({ ask: { kind, text } }: { ask: Ask }): ReactNode {
  if (kind === 'approval') {
    return (
      <pre className="code-box ask-command">
        <Marked text={makeVisible(text)} pattern={CODE_POINT_LABEL} />
      </pre>
    );
  }
  return <Markdown text={text} />;
}

function Unanswerable({ thread: { source }, ask, brief }: AskProps): ReactNode {
  const text = useAnswerText();
  const shim = SHIMS.get(source);
  const list = (choices: Ask['choices']): ReactNode => (
    <p className="soft">{choices.map(({ label }) => label).join(' · ')}</p>
  );
  return (
    <>
      {ask.questions?.map((question) => (
        <div key={question.text}>
          <p>{question.text}</p>
          {list(question.choices)}
        </div>
      ))}
      {!ask.questions &&
        ask.kind === 'question' &&
        !ask.choices.every(({ label }) => ask.text.includes(label)) &&
        list(ask.choices)}
      <p className="faint">
        {text.answerThere(clientName(source))} {shim && !brief && text.connect(shim)}
      </p>
    </>
  );
}

function Controls({ thread, ask }: AskProps): ReactNode {
  const text = useAnswerText();
  const answering = useAnswering(thread.id, ask.id);
  if (ask.questions) return <QuestionsForm questions={ask.questions} answering={answering} />;
  const prompt = ask.kind === 'plan' ? text.feedback : ask.choices.length > 0 ? text.otherReply : text.reply;
  return (
    <>
      <Choices ask={ask} answering={answering} />
      {ask.kind !== 'approval' && <ReplyBox prompt={prompt} answering={answering} />}
      {ask.kind === 'approval' && ask.altered && <p className="faint">{text.altered}</p>}
    </>
  );
}

interface AskProps {
  thread: Thread;
  ask: Ask;
  /** On a card. */
  brief?: boolean;
}

/** An ask and the ways to answer it. Give it the ask's id as its key, so that no draft outlives its ask. */
export function AskPanel(props: AskProps): ReactNode {
  const { thread, ask, brief } = props;
  const text = useAnswerText();
  const isCut =
    Boolean(brief) && (ask.text.length > BRIEF.characters || ask.text.split('\n').length > BRIEF.lines);

  function response(): ReactNode {
    if (ask.answer) return <AnswerToAsk threadId={thread.id} askId={ask.id} />;
    if (!ask.answerable) return <Unanswerable {...props} />;
    if (!isCut) return <Controls {...props} />;
    return (
      <Link href={threadPage(thread.id)} className="button ask-more" data-key="r">
        {text.readAll}
        <ArrowRight />
      </Link>
    );
  }

  return (
    <div className="ask stack">
      {ask.text !== '' && !ask.questions && (
        <div className={isCut ? 'ask-cut' : undefined} inert={isCut}>
          <AskText ask={ask} />
        </div>
      )}
      {response()}
    </div>
  );
}
