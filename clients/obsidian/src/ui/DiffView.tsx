import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { say } from "../words";
import { wordDiff } from "./word-diff";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;
const TWO_LINES_PX = 38;

export function DiffView({ before, after }: { before?: string | null; after: string }) {
  const runs = useMemo(() => wordDiff(before ?? "", after), [before, after]);
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const change = box.current?.querySelector<HTMLElement>("ins, del");
    box.current?.scrollTo({ top: (change?.offsetTop ?? 0) - TWO_LINES_PX });
  }, [runs]);
  return (
    <>
      {typeof before !== "string" && <small>{say.newFile}</small>}
      <pre class="socratic-diff" ref={box} tabIndex={0}>
        {runs.map(({ kind, text }) => {
          const Tag = TAGS[kind];
          return <Tag>{text}</Tag>;
        })}
      </pre>
    </>
  );
}
