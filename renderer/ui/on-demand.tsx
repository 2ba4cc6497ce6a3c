import { type ComponentType, type ReactNode, useEffect } from 'react';
import { Signal, useSignal } from './signal.ts';

export type OnDemand<Props> = ((props: Props) => ReactNode) & { readonly preload: () => Promise<void> };

/** A component whose code loads on first use. React's `lazy` would hold its fallback on screen for 300 ms. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  placeholder?: (props: Props) => ReactNode,
): OnDemand<Props> {
  const state = new Signal<{ Loaded?: ComponentType<Props>; failure?: unknown }>({});
  let loading: Promise<void> | undefined;
  const preload = (): Promise<void> =>
    (loading ??= load().then(
      (Loaded) => state.set({ Loaded }),
      (failure: unknown) => state.set({ failure }),
    ));

  function Deferred(props: Props): ReactNode {
    const { Loaded, failure } = useSignal(state);
    useEffect(() => void preload(), []);
    if (failure) throw failure;
    return Loaded ? <Loaded {...props} /> : placeholder?.(props);
  }
  return Object.assign(Deferred, { preload });
}
