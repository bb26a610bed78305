import assert from "node:assert/strict";
import { call, forever, gate, margin } from "./support/endpoint";
import * as replies from "./support/replies";
import { scenario } from "./support/scenario";

scenario("Markdown is drawn while it streams, and reading back is not disturbed", async (desk) => {
  const pause = gate();
  const opening = "It costs $5 or $6, and $x^2$.\n\n3. three\n4. four\n\n";
  desk.model.reply(
    opening,
    "Line.\n\n".repeat(60),
    pause.passed,
    "More.\n\n".repeat(30),
    "End.\n\n",
    forever,
  );
  await desk.selectLines(8, 12);
  await desk.runCommand("use-selection");
  await desk.type("Why?");
  await desk.lastExchange.getByText("Line.").nth(58).waitFor();
  await desk.see("It costs $5 or $6");
  await desk.see("L8–12", desk.sidebar.locator(".socratic-focus"));
  assert.equal(await desk.sidebar.locator("math msup").textContent(), "x2");
  assert.equal(await desk.sidebar.locator("ol").getAttribute("start"), "3");

  const beingRead = desk.sidebar.getByText("Line.").nth(10);
  await beingRead.scrollIntoViewIfNeeded();
  const top = () => beingRead.evaluate((line) => line.getBoundingClientRect().top);
  const before = await top();
  pause.open();
  await desk.see("End.");
  assert.ok(Math.abs((await top()) - before) < 1);
});

scenario("nothing that a model or a reader writes can run or load", async (desk) => {
  const url = `${desk.model.url}/leak`;
  const prose = [
    `<img src="${url}" onerror="document.title='ran'"> <script>document.title='ran'</script>`,
    `![picture](${url}) [script](javascript:document.title='ran') [app](obsidian://open)`,
    `$\\href{${url}}{x}$ $\\includegraphics{${url}}$ $\\style{background:url(${url})}{x}$`,
  ].join("\n\n");
  const diagrams = [
    `flowchart LR\n A["<img src='${url}'>"]`,
    `flowchart LR\n A@{ img: "${url}" }`,
    `%%{init: {"themeCSS": "* { background: url(leak) }"}}%%\nflowchart LR\n A`,
    "not a diagram",
    'flowchart LR\n A["one<br>two"] --> B',
  ];
  const sections = diagrams.map((diagram) => ({ prose, diagram }));
  desk.model.reply(call("teach", { title: "<b>Title</b>", summary: prose, sections }));
  await desk.say("/learn it", call("ask_user", { question: prose, options: ["a", "b"] }));
  await desk.say(prose, prose + margin({ reader: "question" }));

  const images = desk.sidebar.locator("img");
  await images.evaluate((image: HTMLImageElement) => image.decode());
  assert.match((await images.getAttribute("src")) ?? "", /^data:image\/svg.*two/);
  assert.equal(await desk.sidebar.locator(".socratic-code").count(), 4);
  assert.equal(await desk.sidebar.locator("script, b, math [href], [onerror]").count(), 0);
  const links = await desk.sidebar
    .locator("a")
    .evaluateAll((all: HTMLAnchorElement[]) => all.map((a) => a.href));
  assert.deepEqual(new Set(links), new Set([url]));
  assert.equal(await desk.page.title(), "");
});

scenario("nothing overflows the narrowest sidebar", async (desk) => {
  await desk.page.addStyleTag({ content: "body { --sidebar-width: 220px }" });
  const wide = `${"w".repeat(200)}\n\n\`\`\`\n${"x ".repeat(99)}\n\`\`\`\n\n$$${"a+".repeat(99)}b$$\n\n`;
  await desk.study(8, 12, wide + replies.QUESTION);
  await desk.button("More options").click();
  for (const area of await desk.page.locator(".socratic, .socratic-scroller").all()) {
    assert.equal(await area.evaluate((box) => box.scrollWidth - box.clientWidth), 0);
  }
});
