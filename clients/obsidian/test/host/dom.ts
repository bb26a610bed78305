export function element<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function part(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Those of Obsidian's additions to the DOM that the plugin uses. */
export function extendDom() {
  Object.assign(HTMLElement.prototype, {
    setText(this: HTMLElement, text: string) {
      this.textContent = text;
    },
    toggleClass(this: HTMLElement, name: string, on: boolean) {
      this.classList.toggle(name, on);
    },
    createEl(this: HTMLElement, tag: "pre", { cls, attr }: { cls: string; attr: object }) {
      return element(this, tag, { className: cls, ...attr });
    },
  });
  Object.assign(Node.prototype, {
    instanceOf(type: typeof Node) {
      return this instanceof type;
    },
  });
  Object.defineProperty(UIEvent.prototype, "targetNode", {
    get(this: UIEvent) {
      return this.target;
    },
  });
}
