import {
  type Query,
  QueryClient,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Health } from '#domain/health.ts';
import { type Params, withQuery } from '../lib/location.ts';
import { get, Refusal } from './client.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // Wingman is on this machine, so it answers when the browser believes itself offline.
    queries: {
      networkMode: 'always',
      refetchOnWindowFocus: false,
      retry: (failures, error) => failures < 1 && !(error instanceof Refusal),
    },
    mutations: { networkMode: 'always' },
  },
});

/** A GET request, cached under its path so that `refresh` can name it. */
export function useApi<Answer>(
  path: string,
  params: Params = {},
  options: Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'> = {},
): UseQueryResult<Answer> {
  return useQuery({
    queryKey: [path, params],
    queryFn: ({ signal }) => get<Answer>(withQuery(path, params), signal),
    ...options,
  });
}

/** Reads one path again, or all. */
export async function refresh(path?: string): Promise<void> {
  const filter = path === undefined ? {} : { queryKey: [path] };
  // A first read in flight may predate the change, and invalidating would only join it.
  const isFirstRead = ({ state }: Query): boolean =>
    state.fetchStatus === 'fetching' && state.data === undefined;
  await queryClient.refetchQueries({ ...filter, predicate: isFirstRead }, { cancelRefetch: false });
  await queryClient.invalidateQueries(filter);
}

export function useHealth(): UseQueryResult<Health> {
  return useApi<Health>('/v1/health');
}
