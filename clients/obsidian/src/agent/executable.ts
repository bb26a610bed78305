import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { access, constants } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { env } from "node:process";
import { Platform } from "obsidian";
import { isChinese } from "../words";
import { Fault } from "./fault";

/** The absolute path of the agent: the one that the reader chose, or else the one installed. */
export async function findExecutable(chosen: string): Promise<string> {
  const path = chosen.trim().replace(/^~(?=[/\\])/, homedir);
  const name = path || (Platform.isWin ? "socratic-acp.exe" : "socratic-acp");
  const candidates = isAbsolute(name) ? [name] : folders().map((folder) => join(folder, name));
  for (const candidate of candidates) {
    if (await isExecutable(candidate)) return candidate;
  }
  throw new Fault(path ? "unusable" : "missing", path);
}

export function launch(executable: string, ...args: string[]): ChildProcessWithoutNullStreams {
  // The agent labels its commands and options by the locale, which may not be Obsidian's language.
  const locale = isChinese ? { LC_MESSAGES: "zh_CN.UTF-8" } : {};
  const child = spawn(executable, args, {
    env: { ...env, ...locale, PYTHONIOENCODING: "utf-8" },
    windowsHide: true,
  });
  child.stdin.on("error", () => {}); // A broken pipe means an exit, and that is reported.
  return child;
}

/** Started from a dock, Obsidian has no shell PATH, so add where uv, pipx and Homebrew install. */
function folders(): string[] {
  const usual = [join(homedir(), ".local", "bin"), "/opt/homebrew/bin", "/usr/local/bin"];
  return [...(env.PATH ?? "").split(delimiter), ...usual].filter((folder) => isAbsolute(folder));
}

function isExecutable(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}
