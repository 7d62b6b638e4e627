import type { ReactNode } from 'react';
import type { SourceHealth } from '#domain/health.ts';
import { defineText } from '../../lib/text.ts';

const useText = defineText({ en: { missing: '(not there yet)' }, zh: { missing: '（尚不存在）' } });

export function SourceFolders({ source }: { source: SourceHealth }): ReactNode {
  const text = useText();
  return (
    <ul>
      {source.folders.map(({ path, exists }) => (
        <li key={path}>
          <code className="soft">{path}</code>{' '}
          {!exists && <span className="faint truncate">{text.missing}</span>}
        </li>
      ))}
    </ul>
  );
}
