import { Menu, type Plugin } from "obsidian";
import { attempt } from "./errors";
import type { Tutor } from "./tutor";
import type { Passage } from "./vault/place";
import { inEditor } from "./vault/selection";
import { listenInEveryWindow } from "./vault/windows";
import { ICON } from "./view";
import { say } from "./words";

/** Offers to `use` the selection, in the editor and in Reading view. */
export function addContextMenus(
  plugin: Plugin,
  { notes, selections }: Tutor,
  use: (passage: Passage | null) => void,
): void {
  plugin.registerEvent(
    plugin.app.workspace.on("editor-menu", (menu, editor, { file }) => {
      const excerpt = inEditor(editor);
      if (!file || !excerpt) return;
      const passage = { path: notes.pathOf(file), ...excerpt };
      addItem(menu, say.useSelectionInMenu, ICON, () => use(passage));
    }),
  );
  // Reading view has no menu event. A menu of ours displaces the system's, so it must copy too.
  listenInEveryWindow(plugin, "contextmenu", (event, document) => {
    if (!selections.isSelectedInReadingView(event.targetNode)) return;
    const text = String(document.getSelection());
    const passage = selections.current();
    const menu = Menu.forEvent(event);
    addItem(menu, say.copy, "copy", () => attempt(navigator.clipboard.writeText(text)));
    addItem(menu, say.useSelectionInMenu, ICON, () => use(passage));
  });
}

function addItem(menu: Menu, title: string, icon: string, action: () => void): void {
  menu.addItem((item) => item.setTitle(title).setIcon(icon).onClick(action));
}
