import { realpath } from "node:fs/promises";
import { FileSystemAdapter, Plugin } from "obsidian";
import { addContextMenus } from "./context-menus";
import { attempt } from "./errors";
import { SettingsTab } from "./settings";
import { Tutor } from "./tutor";
import type { Passage } from "./vault/place";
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
    tutor.selections.follow(this);
    addContextMenus(this, tutor, (passage) => this.use(passage));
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

  private use(passage: Passage | null): void {
    this.tutor.attach(passage);
    this.open();
  }

  private open(): void {
    const opening = this.app.workspace.ensureSideLeaf(VIEW_TYPE, "right", { active: true });
    attempt(opening.then(() => this.tutor.showConversation()));
  }
}
