import express, { type Express } from 'express';
import { createAuthorize } from './auth/access.ts';
import { requireSameSite } from './auth/same-site.ts';
import type { ApiContext } from './context.ts';
import { answerErrors, ApiError } from './http/api-error.ts';
import { serveCockpit } from './http/cockpit.ts';
import { openApiDocument } from './http/openapi.ts';
import { type Route, route, type RouteGroup } from './http/route.ts';
import { handlersFor } from './http/serve-route.ts';

const GROUPS = import.meta.glob<RouteGroup>(['./routes/*.ts', '!**/*.test.ts'], {
  import: 'default',
  eager: true,
});

export async function createApp(context: ApiContext, cockpitFolder: string): Promise<Express> {
  const { settings, log } = context;
  const groups = await Promise.all(Object.values(GROUPS).map(async (group) => group(context)));
  const routes: Route[] = [
    ...groups.flat(),
    route({
      method: 'get',
      path: '/v1/openapi.json',
      summary: 'This document',
      handle: () => openApiDocument(routes, settings.version),
    }),
  ];
  const authorize = await createAuthorize(context);

  const app = express().disable('x-powered-by').disable('etag');
  app.use((_request, response, next) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    next();
  });
  app.use(requireSameSite(settings.server));
  for (const each of routes) app[each.method](each.path, ...handlersFor(each, authorize));
  const noSuchRoute = (): never => {
    throw new ApiError(404, 'not_found', 'There is no such route; /v1/openapi.json lists them.');
  };
  app.use('/v1', noSuchRoute);
  app.use(serveCockpit(cockpitFolder), noSuchRoute);
  app.use(answerErrors(log));
  return app;
}
