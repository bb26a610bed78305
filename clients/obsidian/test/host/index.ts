/** Loads the built main.js as Obsidian does: as CommonJS, with a `require` of its own. */

import { element, extendDom } from "./dom";
import { nodeModules } from "./node";
import * as obsidian from "./obsidian";
import type { Mode } from "./workspace";

type PluginClass = new (app: obsidian.App) => obsidian.Plugin;

const modules: Record<string, object> = { obsidian, ...nodeModules };
const app = new obsidian.App();
let plugin: obsidian.Plugin;

const host = {
  async load() {
    const module = { exports: {} as { default: PluginClass } };
    Object.assign(window, { module, require: (name: string) => modules[name] });
    await new Promise((onload) => element(document.head, "script", { src: "/main.js", onload }));
    Object.assign(window, { module: undefined, require: undefined });
    plugin = new module.exports.default(app);
    await plugin.onload();
  },

  unload() {
    for (const cleanup of plugin.cleanups) cleanup();
  },

  runCommand(id: string) {
    plugin.commands.get(id)?.();
  },

  async openNote(path: string, mode: Mode) {
    const file = app.vault.getFileByPath(path);
    if (file) await app.workspace.leaf.openFile(file, { mode });
  },

  openSettings() {
    plugin.settingTab?.display(element(document.body, "div", { className: "settings" }));
  },

  get view() {
    if (!app.workspace.leaf.view) throw new Error("No note is open");
    return app.workspace.leaf.view;
  },
};

declare global {
  interface Window {
    host: typeof host;
  }
}

extendDom();
window.host = host;
