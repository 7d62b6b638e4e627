const SOURCES = new Map([
  ['claude', 'cc'],
  ['pi', 'pi'],
  ['hermes', 'hermes'],
]);

export const SHIM_NAME = /^(claude|pi|hermes|watch-[\w.-]{1,200})$/;

/** The source whose threads a shim serves. A watcher has none: it posts for every source and collects for none. */
export function sourceOfShim(name: string): string | undefined {
  return SOURCES.get(name);
}
