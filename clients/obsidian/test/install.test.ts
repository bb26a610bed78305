import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

test("building with a vault installs there, and refuses a folder that is no vault", async (context) => {
  const vault = await mkdtemp(join(tmpdir(), "socratic-vault-"));
  context.after(() => rm(vault, { recursive: true }));
  const build = () => spawnSync("npm", ["run", "build", "--", vault], { encoding: "utf8" });
  assert.match(build().stderr, /is not a vault/);

  await mkdir(join(vault, ".obsidian"));
  assert.equal(build().status, 0);
  const installed = await readdir(join(vault, ".obsidian/plugins/socratic"));
  assert.deepEqual(installed.sort(), ["main.js", "manifest.json", "styles.css"]);
});
