/** While an input method composes, Enter and Escape are its own. Some only say so as "Process". */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.key === "Process";
}
