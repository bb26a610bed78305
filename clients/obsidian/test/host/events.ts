type Listener = (...args: never[]) => unknown;

export class Events {
  private readonly listeners = new Map<string, Listener[]>();

  on(name: string, listener: Listener) {
    this.listeners.set(name, [...(this.listeners.get(name) ?? []), listener]);
    return this;
  }

  removeAllListeners(name: string) {
    this.listeners.delete(name);
  }

  trigger(name: string, ...args: unknown[]) {
    for (const listener of this.listeners.get(name) ?? []) listener(...(args as never[]));
  }
}
