import { diffArrays, diffLines } from "diff";

export interface Run {
  kind: "same" | "removed" | "added";
  text: string;
}

/** Past this many edits, old and new are shown whole: the search is quadratic. */
const LIMIT = { maxEditLength: 500 };
/** Past this many characters too: finding the words alone would hold up the page. */
const LONGEST_BY_WORDS = 50_000;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Lines are matched first, so that a new paragraph is not threaded through its neighbours' words. */
export function wordDiff(before: string, after: string): Run[] {
  const lines = diffLines(before, after, LIMIT);
  if (!lines) return byWords(before, after);
  return lines.flatMap((change, index): Run[] => {
    const next = lines[index + 1];
    if (change.removed && next?.added) return byWords(change.value, next.value);
    if (change.added && lines[index - 1]?.removed) return [];
    return [{ kind: kindOf(change), text: change.value }];
  });
}

function byWords(before: string, after: string): Run[] {
  const isShort = before.length + after.length <= LONGEST_BY_WORDS;
  const changes = isShort ? diffArrays(wordsOf(before), wordsOf(after), LIMIT) : undefined;
  return (
    changes?.map((change) => ({ kind: kindOf(change), text: change.value.join("") })) ?? [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ]
  );
}

/** A word keeps the space after it, or two unrelated phrases would agree on their spaces. */
function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const { segment } of segmenter.segment(text)) {
    words.push(segment === " " ? (words.pop() ?? "") + segment : segment);
  }
  return words;
}

function kindOf({ added, removed }: { added: boolean; removed: boolean }): Run["kind"] {
  return added ? "added" : removed ? "removed" : "same";
}
