import { Gauge } from 'prom-client';
import { STATUSES } from '#domain/status/reasons.ts';
import type { ApiContext } from '../context.ts';
import { type Route, route } from '../http/route.ts';

type Reading = [labels: Record<string, string>, value: number];

export default function metricsRoutes({ stores: { threads }, metrics }: ApiContext): Route[] {
  /** Read only when it is scraped, so that metrics cost nothing at rest. */
  function gauge(
    name: string,
    help: string,
    labelNames: string[],
    read: () => Promise<Reading[]> | Reading[],
  ): Gauge {
    return new Gauge({
      name,
      help,
      labelNames,
      registers: [metrics],
      async collect() {
        const readings = await read();
        this.reset();
        for (const [labels, value] of readings) this.inc(labels, value);
      },
    });
  }

  gauge('wingman_threads', 'Threads that are not archived', ['status'], async () => [
    ...STATUSES.map((status): Reading => [{ status }, 0]),
    ...(await threads.countThreads()).map(({ status, count }): Reading => [{ status }, count]),
  ]);
  gauge('wingman_temporal_up', 'Whether Temporal answers', [], async () =>
    (await threads.listHealth('temporal')).map(({ state }) => [{}, Number(state === 'up')]),
  );
  gauge('wingman_files_to_import', 'Session files not yet read to their end', ['source'], async () =>
    (await threads.listHealth('source')).map(({ source, files, imported }) => [{ source }, files - imported]),
  );
  gauge('wingman_skipped_lines', 'Lines that could not be read', ['source'], async () =>
    (await threads.listHealth('source')).map(({ source, skippedLines }) => [{ source }, skippedLines]),
  );
  gauge('wingman_summarizer_spent_today_usd', "The model's cost today", [], async () =>
    (await threads.listHealth('summarizer')).map(({ spentTodayUsd }) => [{}, spentTodayUsd]),
  );
  gauge('process_resident_memory_bytes', 'Resident memory', [], () => [[{}, process.memoryUsage.rss()]]);
  gauge('process_cpu_seconds_total', 'CPU time', [], () => {
    const { user, system } = process.cpuUsage();
    return [[{}, (user + system) / 1e6]];
  });

  return [
    route({
      method: 'get',
      path: '/metrics',
      summary: 'Prometheus metrics',
      handle: async ({ response }) => void response.type(metrics.contentType).send(await metrics.metrics()),
    }),
  ];
}
