import { useSignal, useSignalEffect, type Signal } from "@preact/signals";

/** A flag that lowers itself a moment after it is raised. */
export function useBriefFlag(milliseconds: number): Signal<boolean> {
  const raised = useSignal(false);
  useSignalEffect(() => {
    if (!raised.value) return;
    const timer = window.setTimeout(() => (raised.value = false), milliseconds);
    return () => window.clearTimeout(timer);
  });
  return raised;
}
