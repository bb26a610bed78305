import { sanitizeHTMLToDom } from "obsidian";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Concept, Profile } from "../agent/extensions";
import type { Conversation } from "../conversation/conversation";
import { say } from "../words";
import { ConceptView } from "./ConceptView";
import { useTutor } from "./context";
import { ConfirmButton, Pulse } from "./controls";
import { Edge } from "./Edge";
import { useLoaded } from "./use-loaded";

const MOST_DUE_NAMED = 8;
const BATCH = 50;

/** Sends a command whose effect shows here when its turn ends. */
type Correct = (words: string) => void;

export function ProfileTab({ conversation }: { conversation: Conversation }) {
  const tutor = useTutor();
  const { value: profile, error } = useLoaded(
    () => conversation.fetchProfile(),
    [conversation, conversation.turnsEnded.value],
  );
  const correct: Correct = (words) => void conversation.send({ words });

  return (
    <div class="socratic-page" role="tabpanel">
      {error && <p class="socratic-remark is-error">{error}</p>}
      {!profile && !error && <Pulse label={say.loading} />}
      {profile && (
        <fieldset disabled={!tutor.canSend.value}>
          {profile.book && <h3>{profile.book}</h3>}
          {!profile.concepts.length && <p class="socratic-remark">{say.profile.empty}</p>}
          {profile.due.length > 0 && <Due names={profile.due} />}
          {profile.radar && <Chart title={say.profile.radar} svg={profile.radar} />}
          {profile.map && <Chart title={say.profile.map} svg={profile.map} />}
          <Shelf books={profile.shelf} correct={correct} />
          {profile.concepts.length > 0 && (
            <Concepts concepts={profile.concepts} correct={correct} />
          )}
        </fieldset>
      )}
    </div>
  );
}

function Due({ names }: { names: string[] }) {
  const tutor = useTutor();
  const named = names.slice(0, MOST_DUE_NAMED);
  if (names.length > named.length) named.push(say.profile.others(names.length - named.length));
  return (
    <Section title={say.profile.due}>
      <p>{new Intl.ListFormat(say.locale).format(named)}</p>
      <button class="socratic-button is-primary" onClick={() => tutor.sendWords("/review")}>
        {say.profile.review}
      </button>
    </Section>
  );
}

function Concepts({ concepts, correct }: { concepts: Concept[]; correct: Correct }) {
  const [drawn, setDrawn] = useState(BATCH);
  return (
    <Section title={say.profile.concepts}>
      {concepts.slice(0, drawn).map((concept) => (
        <ConceptView key={concept.name} concept={concept} correct={correct} />
      ))}
      {drawn < concepts.length && <Edge onNear={() => setDrawn(drawn + BATCH)} />}
    </Section>
  );
}

function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="socratic-section">
      <h4>{title}</h4>
      {children}
    </section>
  );
}

function Chart({ title, svg }: { title: string; svg: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(sanitizeHTMLToDom(svg)), [svg]);
  return (
    <Section title={title}>
      <div class="socratic-chart" ref={holder} />
    </Section>
  );
}

function Shelf({ books, correct }: { books: Profile["shelf"]; correct: Correct }) {
  const tutor = useTutor();
  const beginAdding = () => {
    tutor.draft.words.value = "/shelf add ";
    tutor.showConversation();
  };
  return (
    <Section title={say.profile.shelf}>
      {!books.length && <p class="socratic-remark">{say.profile.emptyShelf}</p>}
      <ul class="socratic-list">
        {books.map(({ title, path }, index) => (
          <li key={path}>
            <span class="socratic-entry" title={path}>
              {title}
            </span>
            <ConfirmButton
              label={say.remove}
              onConfirm={() => correct(`/shelf remove ${index + 1}`)}
            />
          </li>
        ))}
      </ul>
      <button class="socratic-button" onClick={beginAdding}>
        {say.profile.addToShelf}
      </button>
    </Section>
  );
}
