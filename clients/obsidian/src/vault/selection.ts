import { MarkdownView, type Editor, type MarkdownPostProcessorContext } from "obsidian";
import type { Plugin, Workspace } from "obsidian";
import type { Notes } from "./notes";
import type { Lines, Passage } from "./place";
import { listenInEveryWindow } from "./windows";

interface Excerpt {
  text: string;
  lines: Lines;
}

/** What the reader has selected, in Live Preview, Source or Reading view. */
export class Selections {
  private readonly sections = new WeakMap<Node, MarkdownPostProcessorContext>();
  /** Kept because a click on the sidebar, or the command palette, takes the selection away. */
  private rendered: { view: MarkdownView; range: Range; text: string } | null = null;

  constructor(
    private readonly workspace: Workspace,
    private readonly notes: Notes,
  ) {}

  follow(plugin: Plugin): void {
    plugin.registerMarkdownPostProcessor((section, context) => {
      this.sections.set(section, context);
    });
    listenInEveryWindow(plugin, "selectionchange", (_, document) => {
      this.remember(document.getSelection());
    });
  }

  isSelectedInReadingView(target: Node | null): boolean {
    const view = this.rendered?.view;
    return view?.getMode() === "preview" && view.contentEl.contains(target);
  }

  /** The selection in the note last used or, with none, that whole note. */
  current(): Passage | null {
    const view = this.view();
    if (!view?.file) return null;
    const typed = view.getMode() === "source" ? inEditor(view.editor) : null;
    return { path: this.notes.pathOf(view.file), ...(typed ?? this.inRendering(view)) };
  }

  /** The path of the note last used. */
  openNote(): string | undefined {
    const file = this.view()?.file;
    return file ? this.notes.pathOf(file) : undefined;
  }

  private remember(selection: Selection | null): void {
    const view = this.view();
    if (!selection?.rangeCount || !view?.contentEl.contains(selection.anchorNode)) return;
    // Live Preview draws callouts and tables, and its editor knows of no selection inside them.
    const isDrawn = selection.anchorNode?.parentElement?.isContentEditable === false;
    const text = isDrawn ? selection.toString() : "";
    this.rendered = text.trim()
      ? { view, text, range: selection.getRangeAt(0).cloneRange() }
      : null;
  }

  private view(): MarkdownView | null {
    const view = this.workspace.getMostRecentLeaf()?.view;
    return view instanceof MarkdownView ? view : null;
  }

  /** The lines are those of whole blocks, or of the note. The agent finds the text within them. */
  private inRendering(view: MarkdownView): Excerpt | null {
    if (this.rendered?.view !== view || !isOnShow(this.rendered.range)) return null;
    const { range, text } = this.rendered;
    const source = view.getViewData().split("\n");
    const first = this.linesAround(range.startContainer)?.first;
    const last = this.linesAround(range.endContainer)?.last;
    if (!first || !last) return { text, lines: { first: 1, last: source.length } };
    const hasMaths = range.cloneContents().querySelector(".math"); // Which has no text to select.
    return {
      text: hasMaths ? source.slice(first - 1, last).join("\n") : text,
      lines: { first, last },
    };
  }

  private linesAround(node: Node): Lines | null {
    const start = node.instanceOf(HTMLElement) ? node : node.parentElement;
    for (let element = start; element; element = element.parentElement) {
      const section = this.sections.get(element)?.getSectionInfo(element);
      if (section) return { first: section.lineStart + 1, last: section.lineEnd + 1 };
    }
    return null;
  }
}

/** Not after its note was replaced, or its view hidden for the other one. */
function isOnShow(range: Range): boolean {
  return !range.collapsed && range.getClientRects().length > 0;
}

export function inEditor(editor: Editor): Excerpt | null {
  const selected = editor.getSelection();
  const text = selected.trim();
  if (!text) return null;
  const start = editor.posToOffset(editor.getCursor("from")) + selected.indexOf(text);
  const lineAt = (offset: number) => editor.offsetToPos(offset).line + 1;
  return { text, lines: { first: lineAt(start), last: lineAt(start + text.length) } };
}
