import type { Plugin } from "obsidian";

/** A note may be open in a pop-out window, which has a document of its own. */
export function listenInEveryWindow<Type extends keyof DocumentEventMap>(
  plugin: Plugin,
  type: Type,
  listener: (event: DocumentEventMap[Type], document: Document) => void,
): void {
  const listenIn = ({ document }: Window) =>
    plugin.registerDomEvent(document, type, (event) => listener(event, document));
  listenIn(window);
  plugin.registerEvent(plugin.app.workspace.on("window-open", (_, popout) => listenIn(popout)));
}
