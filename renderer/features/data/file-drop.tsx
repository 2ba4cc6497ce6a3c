import type { ReactNode } from 'react';

export function FileDrop(): ReactNode {
  return undefined;
}
