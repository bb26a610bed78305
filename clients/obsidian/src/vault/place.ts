import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** Counted from 1, with both ends included. */
export interface Lines {
  first: number;
  last: number;
}

/** A file by its absolute path, or some lines of it. */
export interface Place {
  path: string;
  lines?: Lines;
}

export interface Passage extends Place {
  text?: string;
}

export function uriOf({ path, lines }: Place): string {
  return pathToFileURL(path).href + (lines ? `#L${lines.first}:${lines.last}` : "");
}

export function placeAt(uri: string): Place | null {
  const [, file, first, last] = /^(file:[^#]*)(?:#L(\d+):(\d+))?$/.exec(uri) ?? [];
  if (!file) return null;
  try {
    const lines = first ? { first: Number(first), last: Number(last) } : undefined;
    return { path: fileURLToPath(file), lines };
  } catch {
    return null; // A model can write any link at all.
  }
}

export function labelOf({ path, lines }: Place): string {
  const name = basename(path, ".md");
  if (!lines) return name;
  return `${name} · L${lines.first}${lines.last > lines.first ? `–${lines.last}` : ""}`;
}
