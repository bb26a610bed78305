/** A note, a conversation and a record of any size. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Desk } from "../../test/support/desk";
import { margin, type Step } from "../../test/support/endpoint";

export const REPLY = `A **shorter** lifetime sends $1/rT$ of all requests to the database [L10-12], and
that is what Mara pays for fresher prices.

- Sixty seconds: one miss in \`600\`.
- One second: one miss in \`10\`.

\`\`\`js
const misses = (rate, lifetime) => 1 / (rate * lifetime);
\`\`\`

`;

/** Chapters of twenty sections, each of ten paragraphs. */
export function noteOf(bytes: number): string {
  let text = "# Copies\n\n";
  for (let n = 0; text.length < bytes; n++) {
    if (n % 200 === 0) text += `## Chapter ${n / 200}\n\n`;
    if (n % 10 === 0) text += `### Section ${n / 10}\n\n`;
    text += `Copy ${n} goes stale, because its price changes while it is kept.\n`.repeat(5) + "\n";
  }
  return text;
}

/** Each delta waits its turn, or the agent would read many at once and send them on as one. */
export function* deltas(count: number): Generator<Step> {
  const words = REPLY.split(/(?<= )/);
  for (let sent = 0; sent < count; sent++) {
    yield words[sent % words.length] ?? "";
    yield () => sleep(1);
  }
  yield margin({ reader: "question" });
}

export function repeatLastExchange(desk: Desk, times: number): void {
  const sql = `INSERT INTO journal (session, kind, body) SELECT session, kind, body FROM n, journal
    WHERE id >= (SELECT max(id) FROM journal WHERE kind = 'heard') AND kind IN ('heard', 'said')
    ORDER BY i, id`;
  insertCopies(desk, times, sql);
}

/** Thirty rows a concept, over thirty days. */
export function fillRecord(desk: Desk, rows: number): void {
  const sql = `INSERT INTO evidence SELECT printf('%06x', i), workspace, at - (9 + i % 30) * 86400,
    note, section, 'q' || i, question, 'concept ' || (i / 30), anchor, words,
    iif(i % 7, 'right', 'wrong'), rung, help, judge, closes
    FROM n, (SELECT * FROM evidence LIMIT 1)`;
  insertCopies(desk, rows, sql);
}

/** Real turns would take minutes. It goes through Python, since Node 20 has no SQLite. */
function insertCopies(desk: Desk, count: number, insert: string): void {
  const counting = `WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < ${count})`;
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  const store = join(desk.agentHome, "store.sqlite3");
  execFileSync("python3", ["-c", script, store, `${counting} ${insert}`]);
}
