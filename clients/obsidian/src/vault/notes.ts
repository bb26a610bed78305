import { RequestError } from "@agentclientprotocol/sdk";
import { join, relative, sep } from "node:path";
import { MarkdownView, Notice, type App, type Editor, type TFile } from "obsidian";
import { say } from "../words";
import { changeBetween } from "./change";
import type { Place } from "./place";

/** The vault as the agent sees it: by absolute path, and with whatever is not saved yet. */
export class Notes {
  private readonly lastRead = new WeakMap<Editor, string>();

  constructor(
    private readonly app: App,
    readonly root: string,
  ) {}

  pathOf(file: TFile): string {
    return join(this.root, file.path);
  }

  async read(path: string): Promise<string> {
    const file = this.required(path);
    const editor = this.editing(file)?.editor;
    if (!editor) return this.app.vault.read(file);
    const text = editor.getValue();
    this.lastRead.set(editor, text);
    return text;
  }

  async write(path: string, text: string): Promise<void> {
    const file = this.required(path);
    const view = this.editing(file);
    if (!view) {
      await this.app.vault.process(file, () => text);
      return;
    }
    // The agent sends the whole note, which would swallow a key pressed since it read it.
    if (view.editor.getValue() !== this.lastRead.get(view.editor)) {
      throw RequestError.internalError(undefined, say.typedMeanwhile);
    }
    edit(view.editor, text);
    await view.save();
  }

  async reveal({ path, lines }: Place): Promise<void> {
    const file = this.find(path);
    if (!file) {
      new Notice(say.notInVault(path));
      return;
    }
    const leaf = this.showing(file)[0]?.leaf ?? this.app.workspace.getLeaf();
    await leaf.openFile(file, { active: true, eState: lines && { line: lines.first - 1 } });
    if (lines && leaf.view instanceof MarkdownView && leaf.view.getMode() === "source") {
      const { editor } = leaf.view;
      const last = Math.min(lines.last, editor.lineCount()) - 1;
      const from = { line: Math.min(lines.first - 1, last), ch: 0 };
      editor.setSelection(from, { line: last, ch: editor.getLine(last).length });
    }
  }

  private find(path: string): TFile | null {
    return this.app.vault.getFileByPath(relative(this.root, path).replaceAll(sep, "/"));
  }

  /** This error sends the agent to the disk. */
  private required(path: string): TFile {
    const file = this.find(path);
    if (!file) throw RequestError.resourceNotFound(path);
    return file;
  }

  private showing(file: TFile): MarkdownView[] {
    return this.app.workspace
      .getLeavesOfType("markdown")
      .flatMap(({ view }) => (view instanceof MarkdownView && view.file === file ? [view] : []));
  }

  /** Reading view has an editor too, but what is done to it is neither shown nor saved. */
  private editing(file: TFile): MarkdownView | undefined {
    return this.showing(file).find((view) => view.getMode() === "source");
  }
}

function edit(editor: Editor, text: string): void {
  const { from, to, insert } = changeBetween(editor.getValue(), text);
  editor.replaceRange(insert, editor.offsetToPos(from), editor.offsetToPos(to));
  const blankLines = Math.max(0, insert.search(/[^\n]/));
  const cursor = editor.offsetToPos(from + blankLines);
  editor.setCursor(cursor);
  editor.scrollIntoView({ from: cursor, to: cursor }, true);
}
