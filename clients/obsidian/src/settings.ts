import { PluginSettingTab } from "obsidian";
import type { Plugin, Setting, SettingDefinitionItem } from "obsidian";
import { findExecutable } from "./agent/executable";
import { Fault } from "./agent/fault";
import { runDoctor, setUp, type ModelChoice, type Report } from "./agent/subcommands";
import { messageOf } from "./errors";
import type { Tutor } from "./tutor";
import { say } from "./words";

const PROVIDERS = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  gemini: "Gemini",
  deepseek: "DeepSeek",
  glm: "GLM",
  kimi: "Kimi",
  qwen: "Qwen",
  siliconflow: "SiliconFlow",
  openrouter: "OpenRouter",
  ollama: "Ollama",
  lmstudio: "LM Studio",
  "llama.cpp": "llama.cpp",
  vllm: "vLLM",
};

type Key = "executable" | keyof ModelChoice;

/** Only the executable is stored. The model's settings are handed to the agent, which keeps them. */
export class SettingsTab extends PluginSettingTab {
  private readonly choice: ModelChoice = { provider: "", baseUrl: "", model: "" };
  private keyField: HTMLInputElement | null = null;

  constructor(
    plugin: Plugin,
    private readonly tutor: Tutor,
  ) {
    super(plugin.app, plugin);
  }

  override getSettingDefinitions(): SettingDefinitionItem<Key>[] {
    const words = say.settings;
    const providers = { "": words.otherProvider, ...PROVIDERS, none: words.noProvider };
    return [
      { ...words.executable, control: { type: "text", key: "executable" } },
      { ...words.test, render: (row) => addTask(row, words.testButton, () => this.test()) },
      {
        type: "group",
        heading: words.modelHeading,
        items: [
          { ...words.provider, control: { type: "dropdown", key: "provider", options: providers } },
          { ...words.baseUrl, control: { type: "text", key: "baseUrl" } },
          { ...words.model, control: { type: "text", key: "model" } },
          { ...words.key, render: (row) => this.addKeyField(row) },
          { ...words.save, render: (row) => addTask(row, words.saveButton, () => this.save()) },
        ],
      },
    ];
  }

  override getControlValue(key: Key): string {
    return key === "executable" ? this.tutor.device.get(key) : this.choice[key];
  }

  override setControlValue(key: Key, value: string): void {
    if (key === "executable") this.tutor.device.set(key, value);
    else this.choice[key] = value;
  }

  private addKeyField(row: Setting): void {
    row.addText(({ inputEl }) => {
      inputEl.type = "password";
      this.keyField = inputEl;
    });
  }

  private async test(): Promise<Report> {
    const { supervisor } = this.tutor;
    await supervisor.restart();
    const status = supervisor.status.value;
    if (status.state === "failed") throw status.fault;
    const executable = await this.executable();
    const { passed, text } = await runDoctor(executable);
    return { passed, text: `✓ ${executable}\n${text}` };
  }

  private async save(): Promise<Report> {
    const { choice, keyField } = this;
    if (!choice.provider && !choice.baseUrl.trim() && !choice.model.trim()) {
      return { passed: false, text: say.settings.nothingChosen };
    }
    const report = await setUp(await this.executable(), choice, keyField?.value ?? "");
    if (report.passed) {
      if (keyField) keyField.value = "";
      await this.tutor.supervisor.restart(); // For the selectors to offer the new model.
    }
    return report;
  }

  private executable(): Promise<string> {
    return findExecutable(this.tutor.device.get("executable"));
  }
}

/** A button, with the report of what it did below the row's description. */
function addTask(row: Setting, label: string, task: () => Promise<Report>): void {
  const output = row.descEl.createEl("pre", { cls: "socratic-report", attr: { role: "status" } });
  const show = ({ passed, text }: Report) => {
    output.setText(text);
    output.toggleClass("is-error", !passed);
  };
  row.addButton((button) =>
    button.setButtonText(label).onClick(async () => {
      button.setDisabled(true);
      show({ passed: true, text: say.settings.working });
      show(await task().catch(failure));
      button.setDisabled(false);
    }),
  );
}

function failure(error: unknown): Report {
  if (!(error instanceof Fault)) return { passed: false, text: messageOf(error) };
  const { reason, fix } = say.faults[error.cause];
  return { passed: false, text: [reason, error.detail, fix].filter(Boolean).join("\n") };
}
