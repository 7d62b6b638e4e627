import { defineConfig } from 'prisma/config';

// Only the Prisma CLI reads this. It compares and generates schemas, and never connects.
export default defineConfig({ schema: 'prisma/schema', datasource: { url: 'file:unused.db' } });
