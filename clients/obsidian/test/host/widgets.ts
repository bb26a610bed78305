import { element } from "./dom";

export class Notice {
  readonly noticeEl: HTMLElement;

  constructor(textContent: string) {
    this.noticeEl = element(document.body, "div", { className: "notice", textContent });
  }
}

export class Menu {
  private readonly list = element(document.body, "div", { className: "menu", role: "menu" });

  static forEvent(event: MouseEvent) {
    event.preventDefault();
    return new Menu();
  }

  addItem(build: (item: object) => void) {
    const button = element(this.list, "button", { role: "menuitem" });
    button.addEventListener("click", () => this.list.remove());
    const item = {
      setIcon: () => item,
      setTitle: (title: string) => ((button.textContent = title), item),
      onClick: (action: () => void) => ((button.onclick = action), item),
    };
    build(item);
    return this;
  }

  showAtPosition() {
    this.list.querySelector("button")?.focus();
  }
}
