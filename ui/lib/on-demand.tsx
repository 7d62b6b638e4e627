import { type ComponentType, type ReactNode, useEffect } from 'react';
import { createStore, useStore } from './store.ts';

export type OnDemand<Props> = ComponentType<Props> & { preload(): void };

/**
 * A component whose code is fetched when first needed.
 * React's `lazy` would hold it back for 300 ms once it has suspended, even if the code is there already.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  placeholder?: (props: Props) => ReactNode,
): OnDemand<Props> {
  const loaded = createStore<{ default?: ComponentType<Props>; error?: Error }>({});

  function preload(): void {
    if (!loaded.get().default) load().then(loaded.set, (error: Error) => loaded.set({ error }));
  }

  function Loader(props: Props): ReactNode {
    const { default: Component, error } = useStore(loaded);
    useEffect(preload, []);
    if (Component) return <Component {...props} />;
    if (error && !placeholder) throw error;
    return placeholder?.(props);
  }

  return Object.assign(Loader, { preload });
}
