import type { SettingControl, SettingDefinitionItem } from "obsidian";
import { element } from "./dom";

export abstract class PluginSettingTab {
  abstract getSettingDefinitions(): SettingDefinitionItem[];
  abstract getControlValue(key: string): string;
  abstract setControlValue(key: string, value: string): void;

  display(parent: HTMLElement, items = this.getSettingDefinitions()) {
    for (const item of items) {
      if ("type" in item) {
        this.display(parent, item.items);
        continue;
      }
      const row = new Setting(parent, item.name);
      if (item.control) this.bind(row, item.control);
      item.render?.(row as never, undefined as never);
    }
  }

  private bind(row: Setting, control: SettingControl) {
    const field = row.addField(control.type === "dropdown" ? "select" : "input");
    for (const [value, text] of Object.entries(
      control.type === "dropdown" ? control.options : {},
    )) {
      element(field, "option", { value, text });
    }
    field.value = this.getControlValue(control.key);
    field.oninput = () => this.setControlValue(control.key, field.value);
  }
}

class Setting {
  readonly descEl: HTMLElement;

  constructor(
    parent: HTMLElement,
    private readonly name: string,
  ) {
    this.descEl = element(parent, "div", { role: "group", ariaLabel: name, textContent: name });
  }

  addField(tag: "input" | "select") {
    return element(this.descEl, tag, { ariaLabel: this.name });
  }

  addText(build: (text: object) => void) {
    build({ inputEl: this.addField("input") });
  }

  addButton(build: (button: object) => void) {
    const buttonEl = element(this.descEl, "button");
    const button = {
      setButtonText: (text: string) => ((buttonEl.textContent = text), button),
      setDisabled: (disabled: boolean) => ((buttonEl.disabled = disabled), button),
      onClick: (action: () => void) => ((buttonEl.onclick = action), button),
    };
    build(button);
  }
}
