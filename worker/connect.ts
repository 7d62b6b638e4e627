import { Client, Connection } from '@temporalio/client';
import { msToTs } from '@temporalio/common';
import type { Settings } from '#domain/settings/settings.ts';

type TemporalSettings = Settings['temporal'];

export function connectionOptions({ address, apiKey }: TemporalSettings): {
  address: string;
  apiKey?: string;
  tls: boolean;
} {
  return { address, apiKey, tls: apiKey !== undefined };
}

export async function connectClient(settings: TemporalSettings): Promise<Client> {
  // No retry interceptor: one of its retries throws, uncaught, if the connection is closed meanwhile.
  const connection = await Connection.connect({
    ...connectionOptions(settings),
    connectTimeout: '5s',
    interceptors: [],
  });
  return new Client({ connection, namespace: settings.namespace });
}

/** The embedded server keeps closed runs for a day unless told otherwise. */
export async function keepHistoriesAWeek({ workflowService, options }: Client): Promise<void> {
  const config = { workflowExecutionRetentionTtl: msToTs('7 days') };
  await workflowService.updateNamespace({ namespace: options.namespace, config });
}
