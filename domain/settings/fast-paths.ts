import { z } from 'zod';

export const fastPathSettings = z.object({});
