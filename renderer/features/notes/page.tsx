import type { ReactNode } from 'react';
import { PageBody, PageHeader } from '#ui/page.tsx';

export function Page(): ReactNode {
  return (
    <PageBody>
      <PageHeader title="Notes" />
    </PageBody>
  );
}
