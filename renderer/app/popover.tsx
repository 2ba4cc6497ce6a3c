import { AppWindow } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { closeWindow, isNative, openWindow } from '#api/platform.ts';
import { ChatPanel } from '#features/chat/panel.tsx';
import { TodayPanel } from '#features/today/panel.tsx';
import { IconButton } from '#ui/button.tsx';
import { useShortcut } from '#ui/keys.tsx';
import { Tabs } from '#ui/tabs.tsx';

const tabs = [
  { value: 'today', label: 'Today', content: <TodayPanel /> },
  { value: 'chat', label: 'Chat', content: <ChatPanel /> },
] as const;

/** What drops from the menu bar. */
export function PopoverWindow(): ReactNode {
  const [tab, setTab] = useState<'today' | 'chat'>('today');
  useShortcut('Escape', isNative ? () => closeWindow('popover') : undefined, { whileTyping: true });
  useShortcut('Mod+1', () => setTab('today'));
  useShortcut('Mod+2', () => setTab('chat'));
  useEffect(() => {
    // Both tabs are mounted from the start, so `autoFocus` cannot do this. Arrowing along the tabs keeps its focus.
    if (tab !== 'chat' || document.activeElement?.matches('[role=tab]:focus-visible:last-child')) return undefined;
    const frame = requestAnimationFrame(() =>
      document.querySelector<HTMLElement>('[role=tabpanel] form textarea')?.focus(),
    );
    return () => cancelAnimationFrame(frame);
  }, [tab]);
  return (
    <>
      <VisuallyHidden elementType="h1">Perch</VisuallyHidden>
      <Tabs
        fill
        label="View"
        options={tabs}
        value={tab}
        onChange={setTab}
        actions={<IconButton icon={AppWindow} label="Open Perch" onPress={() => openWindow('main', `/${tab}`)} />}
      />
    </>
  );
}
