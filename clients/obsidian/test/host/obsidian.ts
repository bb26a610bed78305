/** A stand-in for as much of the `obsidian` module as the plugin uses. */

import DOMPurify from "dompurify";
import { createElement, icons } from "lucide";
import { element, part } from "./dom";
import type { PluginSettingTab } from "./settings";
import { Vault } from "./vault";
import { Workspace, type PostProcessor } from "./workspace";

export { PluginSettingTab } from "./settings";
export { FileSystemAdapter } from "./vault";
export { Menu, Notice } from "./widgets";
export { MarkdownView } from "./workspace";

export const Platform = { isWin: false };

export class App {
  readonly vault = new Vault();
  readonly workspace = new Workspace(this.vault);

  loadLocalStorage = (key: string) => localStorage.getItem(key);
  saveLocalStorage = (key: string, value: string) => localStorage.setItem(key, value);
}

export abstract class Plugin {
  readonly commands = new Map<string, () => void>();
  readonly cleanups: (() => void)[] = [];
  settingTab?: PluginSettingTab;

  constructor(readonly app: App) {}

  abstract onload(): Promise<void>;

  register(cleanup: () => void) {
    this.cleanups.push(cleanup);
  }

  registerEvent() {}

  registerDomEvent(target: EventTarget, name: string, listener: EventListener) {
    target.addEventListener(name, listener);
  }

  registerView(...entry: Parameters<Workspace["viewFactories"]["set"]>) {
    this.app.workspace.viewFactories.set(...entry);
  }

  registerMarkdownPostProcessor(process: PostProcessor) {
    this.app.workspace.postProcessors.push(process);
  }

  addCommand({ id, callback }: { id: string; callback: () => void }) {
    this.commands.set(id, callback);
  }

  addSettingTab(tab: PluginSettingTab) {
    this.settingTab = tab;
  }

  addRibbonIcon() {}
}

export class ItemView {
  readonly app = {};
  readonly contentEl = part(".view-content");
}

export class Scope {
  register() {}
}

export function getLanguage() {
  return window.machine.language;
}

export function setIcon(parent: HTMLElement, name: string) {
  const key = name.replace(/(?:^|-)(.)/g, (_, initial: string) => initial.toUpperCase());
  parent.replaceChildren(createElement(icons[key as keyof typeof icons], { class: "svg-icon" }));
}

export function sanitizeHTMLToDom(html: string) {
  return DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true });
}

export function arrayBufferToBase64(buffer: ArrayBuffer) {
  return btoa(String.fromCharCode(...new Uint8Array(buffer)));
}

export const loadPrism = library("Prism");
export const loadMermaid = library("mermaid");

function library(name: string) {
  let loading: Promise<unknown> | undefined;
  return () =>
    (loading ??= new Promise((resolve) => {
      const onload = () => resolve(Reflect.get(window, name));
      element(document.head, "script", { src: `/${name}.js`, onload });
    }));
}
