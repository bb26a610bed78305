import { Notice } from "obsidian";
import { messageOf } from "./agent/fault";

/** For work that nobody awaits: if it fails, the reader is told. */
export function attempt(work: Promise<unknown> | undefined): void {
  work?.catch((error: unknown) => new Notice(messageOf(error)));
}
