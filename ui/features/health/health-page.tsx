import './health.css';
import type { ReactNode } from 'react';
import type { Health, SourceHealth, SummarizerHealth, TemporalHealth } from '#domain/health.ts';
import { Meter } from '../../components/controls.tsx';
import { Page, Section } from '../../components/page.tsx';
import { Pending } from '../../components/states.tsx';
import { ThreadLink } from '../../components/thread-parts.tsx';
import { Ago, Clock } from '../../components/time.tsx';
import { useCommonText } from '../../lib/common-text.ts';
import { clientName } from '../../lib/format.ts';
import { useThread } from '../../live/threads.ts';
import { useHealth } from '../../server/queries.ts';
import { NoticeLine, useNotices } from '../deliveries/notices.tsx';
import { SourceFolders } from './source-folders.tsx';
import { useHealthText } from './text.ts';

const NOTICES_SHOWN = 20;
const TEMPORAL_TONES = { up: 'done', down: 'stalled', installing: 'active', starting: 'active' };

const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.1 ? 3 : 2)}`;

function Part({
  name,
  tone,
  state,
  children,
}: {
  name: string;
  tone: string;
  state: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <li className="part">
      <strong>{name}</strong>
      <div className="soft">{children}</div>
      <span className="tag" data-tone={tone}>
        {state}
      </span>
    </li>
  );
}

function Source({ source }: { source: SourceHealth }): ReactNode {
  const text = useHealthText();
  const { files, imported, skippedLines, unknownRecords, problems, folders } = source;
  const state =
    imported < files
      ? 'importing'
      : files > 0 || folders.some(({ exists }) => exists)
        ? 'watching'
        : 'absent';
  const counts = [
    source.machine,
    text.files(imported, files),
    text.skipped(skippedLines),
    unknownRecords > 0 && text.unknown(unknownRecords),
  ];
  return (
    <Part
      name={source.label}
      tone={{ importing: 'active', watching: 'done', absent: 'idle' }[state]}
      state={text.sourceState[state]}
    >
      <SourceFolders source={source} />
      {state !== 'absent' && <p className="faint">{counts.filter(Boolean).join(' · ')}</p>}
      {problems.length > 0 && (
        <details data-tone="waiting">
          <summary className="toned">{text.problems(problems.length)}</summary>
          {problems.map(({ file, message, at }, index) => (
            <p key={index}>
              <Clock at={at} /> {message} <code className="faint">{file}</code>
            </p>
          ))}
        </details>
      )}
    </Part>
  );
}

function Temporal({ state, detail, uiUrl }: TemporalHealth): ReactNode {
  const text = useHealthText();
  return (
    <Part name="Temporal" tone={TEMPORAL_TONES[state]} state={text.temporal[state]}>
      {detail && <p>{detail}</p>}
      {uiUrl && state === 'up' && (
        <a className="link" href={uiUrl} target="_blank" rel="noreferrer">
          {text.openTemporal}
        </a>
      )}
    </Part>
  );
}

function Summarizer({
  name,
  fallback,
  spentTodayUsd,
  dailyBudgetUsd,
  callsToday,
}: SummarizerHealth): ReactNode {
  const text = useHealthText();
  const common = useCommonText();
  return (
    <Part
      name={text.summarizer}
      tone={fallback ? 'waiting' : 'done'}
      state={fallback ? text.localForNow : name}
    >
      {name === 'local' ? (
        text.localSummaries
      ) : (
        <p className="row wrap">
          {text.spend(
            dollars(spentTodayUsd),
            dailyBudgetUsd === null ? null : dollars(dailyBudgetUsd),
            callsToday,
          )}
          {Boolean(dailyBudgetUsd) && <Meter share={spentTodayUsd / dailyBudgetUsd!} />}
        </p>
      )}
      {fallback && <p className="faint">{`${common.fallback[fallback.cause]} ${fallback.detail}`}</p>}
    </Part>
  );
}

function ThreadTitle({ threadId }: { threadId: string }): ReactNode {
  return (
    <ThreadLink threadId={threadId} className="link soft">
      {useThread(threadId).thread?.title ?? threadId}
    </ThreadLink>
  );
}

function Deliveries(): ReactNode {
  const text = useHealthText();
  const query = useNotices();
  if (!query.data) return <Pending query={query} />;
  return (
    <ul className="panel list">
      {query.data.notices.length === 0 && <li className="soft">{text.noDeliveries}</li>}
      {query.data.notices.slice(0, NOTICES_SHOWN).map((notice) => (
        <li key={notice.id}>
          <NoticeLine notice={notice} />
          <ThreadTitle threadId={notice.threadId} />
        </li>
      ))}
    </ul>
  );
}

function Parts({ sources, temporal, summarizer, shims }: Health): ReactNode {
  const text = useHealthText();
  return (
    <>
      <Section title={text.services}>
        <ul className="panel list">
          {temporal && <Temporal {...temporal} />}
          {summarizer && <Summarizer {...summarizer} />}
        </ul>
      </Section>
      <Section title={text.sources}>
        <ul className="panel list">
          {sources.length === 0 && <li className="soft">{text.noSources}</li>}
          {sources.map((source) => (
            <Source key={source.machine + source.label} source={source} />
          ))}
        </ul>
      </Section>
      <Section title={text.shims} hint={text.shimsHint}>
        <ul className="panel list">
          {shims.length === 0 && <li className="soft">{text.noShims}</li>}
          {shims.map(({ name, lastCalledAt }) => (
            <Part
              key={name}
              name={clientName(name)}
              tone={lastCalledAt ? 'idle' : 'waiting'}
              state={lastCalledAt ? <Ago at={lastCalledAt} /> : text.neverCalled}
            />
          ))}
        </ul>
      </Section>
      <Section title={text.deliveries}>
        <Deliveries />
      </Section>
    </>
  );
}

export default function HealthPage(): ReactNode {
  const common = useCommonText();
  const query = useHealth();
  return (
    <Page
      title={common.pages.health}
      tools={query.data && <span className="faint">Wingman {query.data.version}</span>}
    >
      {query.data ? <Parts {...query.data} /> : <Pending query={query} />}
    </Page>
  );
}
