import { Download, Info, type LucideIcon, Unplug, VolumeX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Health } from '#domain/health.ts';
import { Meter } from '../components/controls.tsx';
import { speechIsBlocked } from '../features/announcements/voice.ts';
import { useCommonText } from '../lib/common-text.ts';
import { useStore } from '../lib/store.ts';
import { connected } from '../live/connection.ts';
import { useHealth } from '../server/queries.ts';
import { useAppText } from './text.ts';

/** So many unread files are sessions that have just begun, not an import. */
const NEW_FILES = 3;

function Banner({
  icon: Icon,
  tone,
  children,
}: {
  icon: LucideIcon;
  tone: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="banner row" data-tone={tone}>
      <Icon className="toned" />
      {children}
    </div>
  );
}

function HealthBanners({ temporal, sources, summarizer }: Health): ReactNode {
  const text = useAppText();
  const common = useCommonText();
  const files = sources.reduce((sum, source) => sum + source.files, 0);
  const imported = sources.reduce((sum, source) => sum + source.imported, 0);
  const details = (
    <Link href="/health" className="link">
      {text.details}
    </Link>
  );
  return (
    <>
      {temporal && temporal.state !== 'up' && (
        <Banner icon={Info} tone={temporal.state === 'down' ? 'waiting' : 'idle'}>
          <span>
            <strong>{text.temporal[temporal.state]}</strong> {text.withoutTemporal} {details}
          </span>
        </Banner>
      )}
      {files - imported > NEW_FILES && (
        <Banner icon={Download} tone="active">
          {text.importing(imported, files)}
          <Meter share={imported / files} />
        </Banner>
      )}
      {summarizer?.fallback && (
        <Banner icon={Info} tone="waiting">
          <span>
            <strong>{text.localSummaries}</strong> {common.fallback[summarizer.fallback.cause]} {details}
          </span>
        </Banner>
      )}
    </>
  );
}

export function Banners(): ReactNode {
  const text = useAppText();
  const health = useHealth().data;
  const isLive = useStore(connected);
  const isMute = useStore(speechIsBlocked);
  return (
    <div role="status">
      {!isLive && (
        <Banner icon={Unplug} tone="stalled">
          <span>
            <strong>{text.connectionLost}</strong> {text.reconnecting}
          </span>
        </Banner>
      )}
      {isLive && health && <HealthBanners {...health} />}
      {isMute && (
        <Banner icon={VolumeX} tone="idle">
          {text.speechBlocked}
        </Banner>
      )}
    </div>
  );
}
