import { navigate, useSearch } from 'wouter/use-browser-location';

export type Params = Record<string, string | number | boolean | null | undefined>;

/** Adds the parameters that have a value. */
export function withQuery(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => (value ?? '') !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${query.toString()}` : path;
}

export function threadPage(threadId: string, params?: Params): string {
  return withQuery(`/threads/${encodeURIComponent(threadId)}`, params);
}

export function useUrlParams(): Partial<Record<string, string>> {
  return Object.fromEntries(new URLSearchParams(useSearch()));
}

/** Changes the address in place, so that Back leaves the page. */
export function setUrlParams(changes: Params): void {
  const params = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  navigate(withQuery(location.pathname, params), { replace: true, state: history.state });
}
