import type { Concept } from "../agent/extensions";
import { say } from "../words";
import { ConfirmButton } from "./controls";
import { Fold } from "./Fold";
import { InlineMarkdown } from "./markdown/Markdown";

const ICONS = { shaky: "circle-dashed", solid: "circle-check", known: "circle-user" };

/** A concept, the evidence for its standing, and the ways to correct it. */
export function ConceptView(props: { concept: Concept; correct: (words: string) => void }) {
  const { name, status, score, mastery, due, gone, evidence } = props.concept;
  const correct = (how: string) => props.correct(`/profile ${how}`);
  const words = say.profile;
  const standing = dotted(words.statuses[status], score !== null && `${score}/10`);
  return (
    <div class="socratic-concept" data-status={status}>
      <Fold icon={ICONS[status]} title={name} aside={standing}>
        <small>
          {dotted(
            words.mastery(Math.round(mastery * 100)),
            due && words.dueOn(due),
            gone && words.gone,
          )}
        </small>
        {evidence.map((row) => (
          <div class="socratic-evidence" key={row.id}>
            <InlineMarkdown text={row.question} />
            {row.words && <q>{row.words}</q>}
            <div class="socratic-row">
              <small>{dotted(row.date, words.outcomes[row.outcome])}</small>
              <ConfirmButton label={words.dispute} onConfirm={() => correct(`dispute ${row.id}`)} />
            </div>
          </div>
        ))}
        <div class="socratic-row">
          {status !== "known" && (
            <button class="socratic-text-button" onClick={() => correct(`known ${name}`)}>
              {words.known}
            </button>
          )}
          <ConfirmButton label={words.forget} onConfirm={() => correct(`forget ${name}`)} />
        </div>
      </Fold>
    </div>
  );
}

function dotted(...facts: (string | false | null)[]): string {
  return facts.filter(Boolean).join(" · ");
}
