import { useEffect, useRef } from "preact/hooks";

/** The edge of a long list that is drawn in batches. `onNear` should draw the next one. */
export function Edge({ onNear }: { onNear: () => void }) {
  const edge = useRef<HTMLDivElement>(null);
  // Observed anew after each batch, which may not have moved the edge out of reach.
  useEffect(() => {
    if (!edge.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && onNear(),
      { root: edge.current.closest(".socratic-scroller, .socratic-page"), rootMargin: "100%" },
    );
    observer.observe(edge.current);
    return () => observer.disconnect();
  }, [onNear]);
  return <div ref={edge} />;
}
