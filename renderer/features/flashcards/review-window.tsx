import type { ReactNode } from 'react';

export function ReviewWindow(): ReactNode {
  return undefined;
}
