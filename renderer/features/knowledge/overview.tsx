import { BookOpen, FolderPlus, Import, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { choosePath } from '#api/platform.ts';
import { useTool, useToolMutation } from '#api/tools.ts';
import { Button } from '#ui/button.tsx';
import { Muted } from '#ui/layout.tsx';
import { Loaded } from '#ui/loaded.tsx';
import { EmptyState } from '#ui/notice.tsx';
import { PageBody, PageHeader, Section } from '#ui/page.tsx';
import { showError } from '#ui/toast.tsx';
import { FolderList } from './folder-list.tsx';
import { Meaning } from './meaning.tsx';
import { type Place, SERVER } from './place.ts';
import { TagSection } from './tag-section.tsx';

export function Overview({ place, onWrite }: { readonly place: Place; readonly onWrite: () => void }): ReactNode {
  const stats = useTool(SERVER, 'kb_stats', {});
  const add = useToolMutation(SERVER, 'add_folders');
  const chooseFolder = (): void =>
    void choosePath('folder').then((directory) => directory && add.mutate({ directory }), showError);
  const isBlank = stats.data?.total === 0 && stats.data.folders.length === 0;
  const size = isBlank ? 'regular' : 'small';
  const addServerNotes = (
    <Button size={size} icon={Import} onPress={() => add.mutate({})}>
      Add Perch’s notes
    </Button>
  );
  const addFolder = (
    <Button size={size} variant={isBlank ? 'primary' : 'plain'} icon={FolderPlus} onPress={chooseFolder}>
      Add folder
    </Button>
  );
  const empty = (
    <EmptyState
      icon={BookOpen}
      title="Nothing to search yet"
      actions={
        <>
          {addFolder}
          {addServerNotes}
          <Button icon={Plus} onPress={onWrite}>
            New snippet
          </Button>
        </>
      }
    >
      Add a folder of Markdown, text or PDF files, or Perch’s own research, planner and health notes. Your files are
      only read, never changed.
    </EmptyState>
  );

  return (
    <PageBody>
      <PageHeader title="Knowledge" description="Snippets and notes that you and your AI can search." />
      <Loaded query={stats}>
        {({ total, folders, embeddings }) =>
          isBlank ? (
            empty
          ) : (
            <>
              <Section
                title="Folders"
                actions={
                  <>
                    {addServerNotes}
                    {addFolder}
                  </>
                }
              >
                {folders.length === 0 ? (
                  <Muted>Add a folder to search its Markdown, text and PDF files too.</Muted>
                ) : (
                  <FolderList />
                )}
              </Section>
              <TagSection place={place} />
              <Meaning pending={embeddings?.pending ?? total} />
            </>
          )
        }
      </Loaded>
    </PageBody>
  );
}
