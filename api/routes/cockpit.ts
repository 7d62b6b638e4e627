import { z } from 'zod';
import type { ApiContext } from '../context.ts';
import { type Route, route } from '../http/route.ts';

export default function cockpitRoutes({ settings }: ApiContext): Route[] {
  return [
    route({
      method: 'get',
      path: '/v1/cockpit',
      summary: 'The address that a phone signs in at',
      answer: z.object({ publicUrl: z.string().nullable() }),
      handle: () => ({ publicUrl: settings.server.publicUrl ?? null }),
    }),
  ];
}
