/** How long the page's tasks run while 5,000 deltas stream into a 200-message conversation. */

import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../test/support/browser";
import { Desk } from "../test/support/desk";
import { margin, type Step } from "../test/support/endpoint";

const MESSAGES = 200;
const DELTAS = 5_000;
const BUDGET_MS = 50;

const SECTION = `A **shorter** lifetime sends $1/rT$ of all requests to the database [L10-12], and
that is what Mara pays for fresher prices.

- Sixty seconds: one miss in \`600\`.
- One second: one miss in \`10\`.

\`\`\`js
const misses = (rate, lifetime) => 1 / (rate * lifetime);
\`\`\`

`;

interface TraceEvent {
  name: string;
  tid: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

/** Each delta waits its turn, or the agent would read many at once and send them on as one. */
function* deltas(): Generator<Step> {
  const words = SECTION.split(/(?<= )/);
  for (let count = 0; count < DELTAS; count++) {
    yield words[count % words.length] ?? "";
    yield () => sleep(1);
  }
  yield margin({ reader: "question" });
}

/** The tasks on the page's main thread, from Chromium's own trace. */
function tasksIn(trace: Buffer): TraceEvent[] {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  return traceEvents.filter(
    ({ name, tid }) => name === "RunTask" && threads.some((thread) => thread.tid === tid),
  );
}

const browser = await launchBrowser();
const desk = await Desk.open(browser);
try {
  desk.page.setDefaultTimeout(120_000);
  await desk.study(8, 12, SECTION + margin({}));
  for (let sent = 2; sent < MESSAGES; sent += 2) {
    await desk.say(`And what of case ${sent}?`, SECTION + margin({ reader: "question" }));
  }
  const messages = 2 * (await desk.page.locator("article").count());
  const updatesBefore = desk.system.linesReceived;

  desk.model.reply(...deltas());
  await desk.box.fill("Tell me everything.");
  const categories = ["disabled-by-default-devtools.timeline"];
  await browser.startTracing(desk.page, { categories });
  await desk.page.keyboard.press("Enter");
  await desk.idle();
  const tasks = tasksIn(await browser.stopTracing());

  const longest = (clock: "dur" | "tdur") =>
    tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000;
  const overBudget = tasks.filter(({ dur = 0 }) => dur > BUDGET_MS * 1000).length;
  console.table({
    "messages before": messages,
    "deltas from the model": DELTAS,
    "messages from the agent": desk.system.linesReceived - updatesBefore,
    "main-thread tasks": tasks.length,
    "longest task, ms": longest("dur"),
    "longest task, ms of CPU": longest("tdur"),
    [`tasks over ${BUDGET_MS} ms`]: overBudget,
  });
  process.exitCode = tasks.length && !overBudget ? 0 : 1;
} finally {
  await desk.close();
  await browser.close();
}
