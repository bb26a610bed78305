import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { forever, margin } from "./support/endpoint";
import { AGENT } from "./support/machine";
import * as replies from "./support/replies";
import { scenario } from "./support/scenario";

scenario("after a crash the conversation returns, but a third crash is reported", async (desk) => {
  await desk.study(8, 12, replies.QUESTION);
  desk.model.reply("Half a thought.\n\n", forever);
  await desk.type("Go on.");
  await desk.see("Half a thought.");
  assert.equal(desk.system.children.length, 1);

  await desk.system.killAll();
  await desk.see("The agent stopped and was started again.");
  await desk.see("What would she pay for that?");
  await desk.button("2-staleness · L8–12").waitFor();
  desk.model.reply(replies.HINT);
  await desk.button("Hint").click();
  await desk.see("each time a copy expires");

  await desk.button("Dismiss").click();
  await desk.system.killAll();
  await desk.see("The agent stopped and was started again.");
  await desk.system.killAll();
  await desk.see("The agent keeps stopping.");
  await desk.button("Try again").click();
  await desk.idle();

  const [agent, ...others] = desk.system.running;
  assert.ok(agent && !others.length);
  await Promise.all([once(agent, "exit"), desk.page.evaluate(() => window.host.unload())]);
});

scenario("past conversations can be reopened and deleted", async (desk) => {
  const history = desk.tab("History");
  const entries = desk.sidebar.getByRole("listitem");
  await desk.study(8, 12, replies.QUESTION);
  await desk.button("New conversation").click();
  await desk.see("What are you reading?");

  await history.click();
  await entries.getByRole("button").first().click();
  await desk.see("What would she pay for that?");
  await desk.button("Hint").waitFor();

  await history.click();
  await desk.button("Delete").click();
  await desk.button("Delete?").click();
  await desk.see("No conversations in this vault yet.");
  assert.equal(desk.system.children.length, 1);
});

scenario("a long conversation reopens at its end, and scrolls back to its start", async (desk) => {
  const questions = Array.from({ length: 35 }, (_, index) => `What of case ${index}?`);
  for (const question of questions) await desk.say(question, "This.\n\nThat." + margin({}));
  await desk.button("New conversation").click();
  await desk.tab("History").click();
  await desk.sidebar.locator(".socratic-entry").click();
  await desk.see("What of case 34?");
  const asked = desk.sidebar.locator(".socratic-reader");
  assert.ok((await asked.count()) < questions.length);

  for (let scrolls = 0; scrolls < 50 && (await asked.count()) < questions.length; scrolls++) {
    await asked.first().scrollIntoViewIfNeeded();
  }
  assert.deepEqual(await asked.allTextContents(), questions);
});

scenario(
  "an agent that is missing or broken is named, with the fix",
  { isInstalled: false, hasModel: false },
  async (desk) => {
    const executable = desk.page.getByRole("textbox", { name: "Executable" });
    const alert = desk.sidebar.getByRole("alert");
    await desk.see("socratic-acp was not found.", alert);
    await desk.sidebar.getByRole("img", { name: "Not running" }).waitFor();
    await desk.page.evaluate(() => window.host.openSettings());

    await executable.fill("~/broken");
    await desk.button("Try again").click();
    await desk.see("There is no program at this path.", alert);

    const script = "#!/bin/sh\necho 'No module named anyio' >&2\nexit 1\n";
    await writeFile(join(desk.home, "broken"), script, { mode: 0o755 });
    await desk.button("Try again").click();
    await desk.see("No module named anyio", alert);

    await desk.page.clock.install();
    await writeFile(join(desk.home, "broken"), "#!/bin/sh\nexec sleep 600\n");
    await desk.button("Try again").click();
    while (!(await alert.count())) await desk.page.clock.fastForward(10_000);
    await desk.see("This program did not answer.", alert);

    await executable.fill(AGENT);
    await desk.page.getByRole("button", { name: "Test" }).click();
    await desk.see(`✓ ${AGENT}`, desk.page.getByRole("group", { name: "Connection" }));
    assert.equal(await alert.count(), 0);
  },
);

scenario(
  "a key reaches the agent on stdin, and stays out of the vault",
  { hasModel: false },
  async (desk) => {
    const key = "sk-only-for-this-test";
    const field = (name: string) => desk.page.getByRole("textbox", { name, exact: true });
    const files = await readdir(desk.vault);
    await desk.page.evaluate(() => window.host.openSettings());
    await field("Base URL").fill(desk.model.url);
    await field("Model").fill("scripted");
    await field("API key").fill(key);
    await desk.page.getByRole("button", { name: "Save" }).click();
    await desk.see("config.toml", desk.page.getByRole("group", { name: "Check and save" }));

    await desk.study(8, 12, replies.QUESTION);
    await desk.see("What would she pay for that?");
    assert.equal(desk.model.requests.at(-1)?.key, `Bearer ${key}`);
    assert.equal(await field("API key").inputValue(), "");
    assert.ok(!desk.system.children.some(({ spawnargs }) => spawnargs.join().includes(key)));
    assert.ok(!(await desk.page.evaluate(() => JSON.stringify(localStorage))).includes(key));
    assert.deepEqual(await readdir(desk.vault), files);

    const help = execFileSync(AGENT, ["setup", "--help"], { encoding: "utf8" });
    const offered = await desk.page
      .locator(".settings option:not([value=''])")
      .evaluateAll((options: HTMLOptionElement[]) => options.map(({ value }) => value));
    assert.deepEqual(offered.sort(), /--provider \{(.*?)\}/.exec(help)?.[1]?.split(",").sort());
  },
);
