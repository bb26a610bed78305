import type {
  AvailableCommand,
  ClientContext,
  ContentBlock,
  SessionConfigOption,
  SessionUpdate,
  UsageUpdate,
} from "@agentclientprotocol/sdk";
import { signal } from "@preact/signals";
import { Profile, State } from "../agent/extensions";
import { messageOf } from "../errors";
import { say } from "../words";
import { Approvals } from "./approvals";
import type { Exchange } from "./exchange";
import { blocksOf, mayBeAnAnswer, openNoteNotice, type Message } from "./message";
import { Transcript } from "./transcript";

/** One ACP session, as the sidebar shows it. */
export class Conversation {
  readonly transcript = new Transcript();
  readonly approvals = new Approvals();
  readonly activity = signal<"idle" | "loading" | "answering">("idle");
  readonly turnsEnded = signal(0);
  readonly options = signal<SessionConfigOption[]>([]);
  readonly commands = signal<AvailableCommand[]>([]);
  readonly usage = signal<UsageUpdate | null>(null);
  readonly state = signal<State>({ focus: null, question: null, canUndo: false, canRedo: false });

  constructor(
    private readonly agent: ClientContext,
    readonly sessionId: string,
  ) {}

  private get session() {
    return { sessionId: this.sessionId };
  }

  get awaitsAnswer(): boolean {
    return Boolean(this.state.value.question ?? this.transcript.latest?.awaitsChoice);
  }

  async load(cwd: string): Promise<void> {
    this.activity.value = "loading";
    const loaded = await this.agent.request("session/load", {
      ...this.session,
      cwd,
      mcpServers: [],
    });
    this.options.value = loaded.configOptions ?? [];
    await this.refreshState();
    this.activity.value = "idle";
  }

  /** Resolves to whether the agent took the message. */
  async send(message: Message, openNote?: string): Promise<boolean> {
    const exchange = this.transcript.begin(message);
    this.activity.value = "answering";
    // By its first word the agent has taken up the passage, and a reply may run for a minute.
    const stopWatching = exchange.parts.subscribe(({ length }) => {
      if (message.passage && length === 1) this.refreshState().catch(() => {});
    });
    try {
      const { stopReason } = await this.agent.request("session/prompt", {
        ...this.session,
        prompt: this.promptOf(message, openNote),
      });
      if (stopReason !== "end_turn") {
        exchange.add({ kind: "remark", text: say.stopReasons[stopReason], isError: false });
      }
      await this.refreshState();
      return true;
    } catch (error) {
      exchange.add({ kind: "remark", text: messageOf(error), isError: true });
      return false;
    } finally {
      stopWatching();
      exchange.settle();
      this.approvals.cancelAll();
      this.turnsEnded.value++;
      this.activity.value = "idle";
    }
  }

  async cancel(): Promise<void> {
    if (this.activity.value !== "answering") return;
    await this.agent.notify("session/cancel", this.session);
    this.approvals.cancelAll();
  }

  async close(): Promise<void> {
    await this.cancel();
    await this.agent.request("session/close", this.session);
  }

  async setOption(configId: string, value: string): Promise<void> {
    const { configOptions } = await this.agent.request("session/set_config_option", {
      ...this.session,
      configId,
      value,
    });
    this.options.value = configOptions;
  }

  async fetchProfile(): Promise<Profile> {
    return Profile.parse(await this.agent.request("_socratic/profile", this.session));
  }

  /** A second `/undo` would take back another edit, and an answer would meet another question. */
  canRepeat(exchange: Exchange): boolean {
    return !exchange.madeAnEdit && !(this.awaitsAnswer && mayBeAnAnswer(exchange.message.value));
  }

  hasCommand(name: string): boolean {
    return this.commands.value.some((command) => command.name === name);
  }

  receive(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "user_message_chunk":
        this.transcript.heard(update.content);
        break;
      case "agent_message_chunk":
        this.transcript.said(update);
        break;
      case "agent_thought_chunk":
        this.transcript.thought(update);
        break;
      case "tool_call":
      case "tool_call_update":
        this.transcript.current.updateAction(update);
        break;
      case "available_commands_update":
        this.commands.value = update.availableCommands;
        break;
      case "config_option_update":
        this.options.value = update.configOptions;
        break;
      case "usage_update":
        this.usage.value = update;
        break;
    }
  }

  /** A note that is merely open counts only while the reader has chosen nothing. */
  private promptOf(message: Message, openNote?: string): ContentBlock[] {
    const hasChosen = message.passage ?? this.state.value.focus;
    const notices = openNote && !hasChosen ? [openNoteNotice(openNote)] : [];
    return [...notices, ...blocksOf(message)];
  }

  private async refreshState(): Promise<void> {
    this.state.value = State.parse(await this.agent.request("_socratic/state", this.session));
  }
}
