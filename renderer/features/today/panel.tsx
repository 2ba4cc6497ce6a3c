import type { ReactNode } from 'react';

export function TodayPanel(): ReactNode {
  return undefined;
}
