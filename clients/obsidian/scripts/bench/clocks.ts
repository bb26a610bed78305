/** Milliseconds by the browser's own clocks, which leave out the time that driving it takes. */

import type { Browser, Page } from "playwright-core";

type Action = () => Promise<unknown>;

interface TraceEvent {
  name: string;
  tid: number;
  dur?: number;
  args?: { name?: string };
}

/** From the action's last key or click, if it has one, until `selector` is painted with `text`. */
export async function untilPainted(page: Page, action: Action, selector: string, text = "") {
  const elapsed = page.evaluate(
    async ({ selector, text }) => {
      let start = performance.now();
      for (const input of ["keydown", "click"]) {
        addEventListener(input, ({ timeStamp }) => (start = timeStamp), { capture: true });
      }
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector)?.textContent.includes(text));
      await new Promise((painted) => setTimeout(painted));
      return performance.now() - start;
    },
    { selector, text },
  );
  await action();
  return elapsed;
}

/** The longest that the page's main thread could not answer a key, from Chromium's trace. */
export async function longestTask(browser: Browser, page: Page, action: Action): Promise<number> {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await action();
  const trace = await browser.stopTracing();
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  const durations = traceEvents
    .filter(({ name, tid }) => name === "RunTask" && threads.some((main) => main.tid === tid))
    .map(({ dur = 0 }) => dur / 1000);
  return durations.reduce((longest, duration) => Math.max(longest, duration));
}

export async function medianOf(runs: number, measure: (run: number) => Promise<number>) {
  const samples: number[] = [];
  for (let run = 0; run < runs; run++) samples.push(await measure(run));
  return samples.sort((one, other) => one - other)[runs >> 1] ?? NaN;
}
