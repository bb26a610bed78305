import { launch } from "./executable";

export interface Report {
  passed: boolean;
  text: string;
}

export interface ModelChoice {
  /** Empty for an endpoint that only its URL describes. */
  provider: string;
  baseUrl: string;
  model: string;
}

/** The key goes on stdin, since any process can read another's arguments. */
export function setUp(executable: string, choice: ModelChoice, key: string): Promise<Report> {
  const flags = Object.entries({
    provider: choice.provider,
    "base-url": choice.baseUrl.trim(),
    model: choice.model.trim(),
  }).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  return run(executable, ["setup", ...flags, "--key-stdin"], `${key}\n`);
}

export function runDoctor(executable: string): Promise<Report> {
  return run(executable, ["doctor"]);
}

function run(executable: string, args: string[], input = ""): Promise<Report> {
  const child = launch(executable, ...args);
  let text = "";
  for (const output of [child.stdout, child.stderr]) {
    output.setEncoding("utf8").on("data", (more: string) => (text += more));
  }
  child.stdin.end(input);
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) => resolve({ passed: code === 0, text: text.trim() }));
  });
}
