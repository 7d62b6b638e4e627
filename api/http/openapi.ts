import { z } from 'zod';
import type { Route } from './route.ts';

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

function content(schema: z.ZodType | undefined, io: 'input' | 'output'): object | undefined {
  return schema && { 'application/json': { schema: jsonSchema(schema, io) } };
}

function parameters(place: 'path' | 'query', schema: z.ZodType | undefined): object[] {
  const { properties = {}, required = [] } = schema ? jsonSchema(schema, 'input') : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function operation(route: Route): object {
  return {
    summary: route.summary,
    security: route.access === 'public' ? [] : undefined,
    parameters: [...parameters('path', route.params), ...parameters('query', route.query)],
    requestBody: route.body && { required: true, content: content(route.body, 'input') },
    responses: {
      [route.status ?? 200]: { description: 'Success', content: content(route.answer, 'output') },
      default: { description: 'A refusal or a failure', content: content(errorSchema, 'output') },
    },
  };
}

export function openApiDocument(routes: Route[], version: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes)
    (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {})[route.method] = operation(route);
  return {
    openapi: '3.1.0',
    info: { title: 'Wingman', version },
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    security: [{ token: [] }],
    paths,
  };
}
