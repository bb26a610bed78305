import assert from "node:assert/strict";
import { test } from "node:test";
import { parseBlocks, type Branch, type Parsed } from "../src/ui/markdown/parse";
import { wordDiff } from "../src/ui/word-diff";
import { changeBetween } from "../src/vault/change";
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

test("Markdown parsed as it grows ends as if it had come whole", () => {
  const text =
    "# Title\n\n1. one\n\n2. two\n\n   more\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n" +
    "```\nx\n\n\ny\n```\n\n$$\na\n\nb\n$$\n\nHeading\n---\n\n> quote\nlazy\n\nEnd.";
  const shape = ({ token, children }: Branch): unknown => [
    token.type,
    token.content,
    children.map(shape),
  ];
  const shapes = ({ blocks }: Parsed) => blocks.map(({ branch }) => shape(branch));
  let grown = parseBlocks("");
  for (let end = 1; end <= text.length; end++) grown = parseBlocks(text.slice(0, end), grown);
  assert.deepEqual(shapes(grown), shapes(parseBlocks(text)));
});

test("a Chinese diff marks words, not whole lines", () => {
  const changed = wordDiff("缓存里有旧价格。\n", "缓存里有旧地址。\n").filter(
    (run) => run.kind !== "same",
  );
  assert.deepEqual(changed, [
    { kind: "removed", text: "价格" },
    { kind: "added", text: "地址" },
  ]);
});

test("a diff holds both texts whole, however much they differ", () => {
  const numbered = (word: string) =>
    Array.from({ length: 900 }, (_, n) => `${word}${n} x\n`).join("");
  for (const [before, after] of [
    ["a b\nc\n", "c\nb  a"],
    ["", "new"],
    [numbered("old"), numbered("new")],
  ] as const) {
    const without = (kind: string) =>
      wordDiff(before, after).flatMap((run) => (run.kind === kind ? [] : [run.text]));
    assert.equal(without("added").join(""), before);
    assert.equal(without("removed").join(""), after);
  }
});

test("a write becomes the smallest change, also amid repeats", () => {
  assert.deepEqual(changeBetween("one two", "one 2 two"), { from: 4, to: 4, insert: "2 " });
  assert.deepEqual(changeBetween("aaa", "aa"), { from: 2, to: 3, insert: "" });
});
