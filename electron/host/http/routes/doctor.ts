import * as z from 'zod';
import { areas, examine } from '../../doctor/doctor.ts';
import type { Host } from '../../host.ts';
import { route } from '../route.ts';

export function doctorRoutes({ settings, supervisor }: Host) {
  return {
    examine: route(z.object({ area: z.enum(areas) }), ({ area }) => examine(area, settings, supervisor)),
  };
}
