/** How the page reaches what Electron would give it directly. */

export interface System {
  spawn(id: number, file: string, args: string[], env: Record<string, string>): void;
  write(id: number, text: string): void;
  end(id: number): void;
  kill(id: number): void;
  access(path: string, mode: number): Promise<void>;
  realpath(path: string): Promise<string>;
  readFile(path: string): Promise<string>;
  writeFile(path: string, text: string): Promise<void>;
  mkdir(path: string): Promise<unknown>;
}

export type ChildEvent =
  | { name: "stdout" | "stderr" | "error"; text: string }
  | { name: "exit" | "close"; code: number | null; signal: string | null };

export interface Machine {
  vault: string;
  files: string[];
  env: Record<string, string>;
  language: string;
}

declare global {
  interface Window {
    machine: Machine;
    callSystem: (method: keyof System, ...args: unknown[]) => Promise<unknown>;
    onChildEvent: (id: number, event: ChildEvent) => void;
  }
}

export function system<Method extends keyof System>(
  method: Method,
  ...args: Parameters<System[Method]>
) {
  return window.callSystem(method, ...args) as Promise<Awaited<ReturnType<System[Method]>>>;
}
