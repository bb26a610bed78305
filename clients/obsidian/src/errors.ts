import { Notice } from "obsidian";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For work that nobody awaits: if it fails, the reader is told. */
export function attempt(work: Promise<unknown> | undefined): void {
  work?.catch((error: unknown) => new Notice(messageOf(error)));
}
