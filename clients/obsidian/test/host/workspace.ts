import MarkdownIt from "markdown-it";
import { element, part } from "./dom";
import { Editor } from "./editor";
import { Events } from "./events";
import type { File, Vault } from "./vault";
import { Menu } from "./widgets";

export type Mode = "source" | "preview";
export type PostProcessor = (section: HTMLElement, context: object) => void;

interface SideView {
  onOpen(): Promise<void>;
}

/** One pane for a note, and the right sidebar. */
export class Workspace extends Events {
  readonly postProcessors: PostProcessor[] = [];
  readonly viewFactories = new Map<string, (leaf: object) => SideView>();
  readonly leaf = new Leaf(this);
  private sideView: SideView | undefined;

  constructor(readonly vault: Vault) {
    super();
  }

  getLeaf = () => this.leaf;
  getMostRecentLeaf = () => this.leaf;
  getLeavesOfType = () => [this.leaf];

  async ensureSideLeaf(type: string) {
    if (this.sideView) return;
    this.sideView = this.viewFactories.get(type)?.({});
    await this.sideView?.onOpen();
  }
}

class Leaf {
  view: MarkdownView | null = null;

  constructor(readonly workspace: Workspace) {}

  async openFile(file: File, { mode }: { mode?: Mode } = {}) {
    if (this.view?.file === file && !mode) return;
    await this.view?.save();
    this.view = new MarkdownView(this, file, await this.workspace.vault.read(file), mode);
  }
}

export class MarkdownView {
  readonly contentEl = part(".note");
  readonly editor: Editor;

  constructor(
    readonly leaf: Leaf,
    readonly file: File,
    text: string,
    private readonly mode: Mode = "source",
  ) {
    this.contentEl.replaceChildren();
    const source = element(this.contentEl, "div", { hidden: mode !== "source" });
    this.editor = new Editor(source, text);
    source.addEventListener("contextmenu", (event) => {
      leaf.workspace.trigger("editor-menu", Menu.forEvent(event), this.editor, this);
    });
    if (mode === "preview") this.render(text);
  }

  getMode = () => this.mode;
  getViewData = () => this.editor.getValue();

  async save() {
    if (this.mode === "source")
      await this.leaf.workspace.vault.modify(this.file, this.getViewData());
  }

  private render(text: string) {
    const markdown = new MarkdownIt();
    for (const { map, level } of markdown.parse(text, {})) {
      if (!map || level > 0) continue;
      const html = markdown.render(
        text
          .split("\n")
          .slice(...map)
          .join("\n"),
      );
      const innerHTML = html.replace(/\$.+?\$/g, '<span class="math"></span>');
      const section = element(this.contentEl, "div", { className: "section", innerHTML });
      const getSectionInfo = () => ({ text, lineStart: map[0], lineEnd: map[1] - 1 });
      for (const process of this.leaf.workspace.postProcessors)
        process(section, { getSectionInfo });
    }
  }
}
