import { useSyncExternalStore } from 'react';

/** A value that lives outside React, and that components can follow. */
export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<Value>(initial: Value): Store<Value> {
  const listeners = new Set<() => void>();
  let value = initial;
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** A store that is kept in this origin's storage, and so shared by all its tabs. */
export function createSavedStore<Value>(name: string, fallback: Value): Store<Value> {
  const key = `wingman.${name}`;
  const read = (): Value => (JSON.parse(localStorage.getItem(key) ?? 'null') as Value | null) ?? fallback;
  const store = createStore(read());
  addEventListener('storage', (event) => {
    if (event.key === key || event.key === null) store.set(read());
  });
  return {
    ...store,
    set(value) {
      localStorage.setItem(key, JSON.stringify(value));
      store.set(value);
    },
  };
}
