import type { ClientContext } from "@agentclientprotocol/sdk";
import { computed, signal } from "@preact/signals";
import { Notice, type App } from "obsidian";
import { Supervisor } from "./agent/supervisor";
import { clientOf } from "./client";
import type { Conversation } from "./conversation/conversation";
import { Draft } from "./conversation/draft";
import type { Message } from "./conversation/message";
import { Sessions } from "./conversation/sessions";
import { attempt } from "./errors";
import { DeviceStorage } from "./vault/device-storage";
import { Notes } from "./vault/notes";
import type { Passage } from "./vault/place";
import { Selections } from "./vault/selection";
import { say } from "./words";

export type Tab = "conversation" | "profile" | "history";

/** Joins the agent, the vault and the open conversation. The sidebar only draws this. */
export class Tutor {
  readonly device: DeviceStorage;
  readonly notes: Notes;
  readonly selections: Selections;
  readonly supervisor: Supervisor;
  readonly draft = new Draft();
  readonly tab = signal<Tab>("conversation");
  readonly sessions = signal<Sessions | null>(null);
  readonly conversation = signal<Conversation | null>(null);
  readonly isReady = computed(() => this.supervisor.status.value.state === "ready");
  readonly canSend = computed(
    () => this.isReady.value && this.conversation.value?.activity.value === "idle",
  );

  constructor(
    readonly app: App,
    root: string,
  ) {
    this.device = new DeviceStorage(app);
    this.notes = new Notes(app, root);
    this.selections = new Selections(app.workspace, this.notes);
    this.supervisor = new Supervisor({
      client: clientOf(this),
      executable: () => this.device.get("executable"),
      resume: (agent) => this.resume(agent),
    });
    this.conversation.subscribe((open) => open && this.device.set("session", open.sessionId));
  }

  attach(passage: Passage | null): void {
    if (passage) this.draft.passage.value = passage;
    else new Notice(say.noNote);
    this.showConversation();
  }

  async submit(): Promise<void> {
    if (!this.canSend.value || this.draft.isEmpty.value) return;
    const message = this.draft.take();
    if (!(await this.send(message))) this.draft.restore(message);
  }

  /** Runs a command on the attached passage, or else on the one in focus. */
  makeMove(command: string): void {
    void this.send({ words: `/${command}`, passage: this.draft.takePassage() });
  }

  sendWords(words: string): void {
    void this.send({ words });
  }

  async send(message: Message): Promise<boolean> {
    const conversation = this.conversation.value;
    if (!conversation || !this.canSend.value) return false;
    this.showConversation();
    return conversation.send(message, this.selections.openNote());
  }

  cancel(): void {
    attempt(this.conversation.value?.cancel());
  }

  beginConversation(): void {
    if (this.isReady.value) attempt(this.sessions.value?.begin());
    else this.device.set("session", "");
    this.showConversation();
  }

  showConversation(): void {
    this.tab.value = "conversation";
    this.draft.wantsCursor.value = true;
  }

  private async resume(agent: ClientContext): Promise<void> {
    const sessions = new Sessions(agent, this.notes.root, this.conversation);
    const last = this.device.get("session");
    await (last ? sessions.open(last) : sessions.begin());
    this.sessions.value = sessions;
  }
}
