import { Compass, TriangleAlert } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Link, Route, Switch } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import { SECOND } from '#domain/time.ts';
import { Empty, ErrorBoundary } from '../components/states.tsx';
import { WallPage } from '../features/wall/wall-page.tsx';
import { useCommonText } from '../lib/common-text.ts';
import { useAppText } from './text.ts';

const loadThreadPage = (): Promise<typeof import('../features/thread/thread-page.tsx')> =>
  import('../features/thread/thread-page.tsx');
const ThreadPage = lazy(loadThreadPage);
const SessionsPage = lazy(() => import('../features/sessions/sessions-page.tsx'));
const MemoryPage = lazy(() => import('../features/memories/memory-page.tsx'));
const FastPathsPage = lazy(() => import('../features/fast-paths/fast-paths-page.tsx'));
const HealthPage = lazy(() => import('../features/health/health-page.tsx'));
const SettingsPage = lazy(() => import('../features/settings/settings-page.tsx'));

export function Routes(): ReactNode {
  const text = useAppText();
  const common = useCommonText();
  // The router's own parameters are half decoded, which would spoil an id with a percent sign.
  const path = usePathname();

  useEffect(() => {
    const timer = setTimeout(() => void loadThreadPage().catch(() => {}), SECOND);
    return () => clearTimeout(timer);
  }, []);

  const broken = (
    <Empty icon={TriangleAlert} title={text.broken}>
      <p>{text.brokenHint}</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        {common.reload}
      </button>
    </Empty>
  );
  return (
    <ErrorBoundary resetKey={path} fallback={broken}>
      <Suspense>
        <Switch>
          <Route path="/" component={WallPage} />
          <Route path="/threads/*">
            {() => <ThreadPage key={path} threadId={decodeURIComponent(path.slice('/threads/'.length))} />}
          </Route>
          <Route path="/sessions" component={SessionsPage} />
          <Route path="/memory" component={MemoryPage} />
          <Route path="/fast-paths" component={FastPathsPage} />
          <Route path="/health" component={HealthPage} />
          <Route path="/settings" component={SettingsPage} />
          <Route>
            <Empty icon={Compass} title={text.noSuchPage}>
              <Link href="/" className="link">
                {common.backToWall}
              </Link>
            </Empty>
          </Route>
        </Switch>
      </Suspense>
    </ErrorBoundary>
  );
}
