import type { ReactNode } from 'react';
import { Command } from '../../components/controls.tsx';
import { Section } from '../../components/page.tsx';
import { useHealth } from '../../server/queries.ts';
import { SourceFolders } from '../health/source-folders.tsx';
import { useWallText } from './text.ts';

export function Welcome(): ReactNode {
  const { welcome: text } = useWallText();
  const sources = useHealth().data?.sources ?? [];
  return (
    <div className="welcome column" tabIndex={0}>
      <div className="stack">
        <h2 className="welcome-title">{text.title}</h2>
        <p className="soft">{text.lead}</p>
      </div>
      {sources.length > 0 && (
        <Section title={text.watching}>
          <ul className="panel list">
            {sources.map((source) => (
              <li key={source.machine + source.label} className="welcome-source">
                <strong>{source.label}</strong>
                <SourceFolders source={source} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title={text.answer} hint={text.answerHint}>
        <Command>wingman connect claude</Command>
      </Section>
      <Section title={text.demo} hint={text.demoHint}>
        <Command>wingman demo</Command>
      </Section>
    </div>
  );
}
