import { realpath } from "node:fs/promises";
import { FileSystemAdapter, Menu, Plugin } from "obsidian";
import { attempt } from "./errors";
import { SettingsTab } from "./settings";
import { Tutor } from "./tutor";
import type { Passage } from "./vault/place";
import { inEditor } from "./vault/selection";
import { ICON, SidebarView, VIEW_TYPE } from "./view";
import { say } from "./words";

export default class SocraticPlugin extends Plugin {
  private tutor!: Tutor;

  override async onload(): Promise<void> {
    const { adapter } = this.app.vault;
    if (!(adapter instanceof FileSystemAdapter)) return;
    // The agent names files by their real paths, and a vault may lie behind a link.
    const tutor = (this.tutor = new Tutor(this.app, await realpath(adapter.getBasePath())));
    this.register(() => tutor.supervisor.stop());

    this.registerView(VIEW_TYPE, (leaf) => new SidebarView(leaf, tutor));
    this.addSettingTab(new SettingsTab(this, tutor));
    this.addRibbonIcon(ICON, say.openSidebar, () => this.open());
    this.addCommands();
    this.followSelections();
  }

  private addCommands(): void {
    const { tutor } = this;
    this.addCommand({ id: "open", name: say.openSidebar, callback: () => this.open() });
    this.addCommand({
      id: "use-selection",
      name: say.useSelection,
      callback: () => this.use(tutor.selections.current()),
    });
    this.addCommand({
      id: "new-conversation",
      name: say.newConversation,
      callback: () => {
        tutor.beginConversation();
        this.open();
      },
    });
    this.addCommand({ id: "stop", name: say.stop, callback: () => tutor.cancel() });
  }

  private followSelections(): void {
    const { workspace } = this.app;
    const { notes, selections } = this.tutor;
    this.registerMarkdownPostProcessor((section, context) => {
      selections.sectionRendered(section, context);
    });
    this.registerEvent(
      workspace.on("editor-menu", (menu, editor, { file }) => {
        const excerpt = inEditor(editor);
        if (file && excerpt) this.offer(menu, { path: notes.pathOf(file), ...excerpt });
      }),
    );
    this.followWindow(window);
    this.registerEvent(workspace.on("window-open", (_, popout) => this.followWindow(popout)));
  }

  private followWindow({ document }: Window): void {
    const { selections } = this.tutor;
    this.registerDomEvent(document, "selectionchange", () => {
      selections.selectionChanged(document.getSelection());
    });
    // Reading view has no menu event. A menu of ours displaces the system's, so it must copy too.
    this.registerDomEvent(document, "contextmenu", (event) => {
      if (!selections.isSelectedInReadingView(event.targetNode)) return;
      const text = String(document.getSelection());
      const menu = Menu.forEvent(event).addItem((item) =>
        item
          .setTitle(say.copy)
          .setIcon("copy")
          .onClick(() => attempt(navigator.clipboard.writeText(text))),
      );
      this.offer(menu, selections.current());
    });
  }

  private offer(menu: Menu, passage: Passage | null): void {
    menu.addItem((item) =>
      item
        .setTitle(say.useSelectionInMenu)
        .setIcon(ICON)
        .onClick(() => this.use(passage)),
    );
  }

  private use(passage: Passage | null): void {
    this.tutor.attach(passage);
    this.open();
  }

  private open(): void {
    const opening = this.app.workspace.ensureSideLeaf(VIEW_TYPE, "right", { active: true });
    attempt(opening.then(() => this.tutor.showConversation()));
  }
}
