import { z } from 'zod';

export const upkeepSettings = z.object({});
