import { sanitizeHTMLToDom } from "obsidian";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Profile } from "../agent/extensions";
import type { Conversation } from "../conversation/conversation";
import { say } from "../words";
import { ConceptView } from "./ConceptView";
import { useTutor } from "./context";
import { CarefulButton } from "./controls";
import { useLoaded } from "./loaded";

export function ProfileTab({ conversation }: { conversation: Conversation }) {
  const tutor = useTutor();
  const canSend = tutor.canSend.value;
  const { value: profile, error } = useLoaded(
    () => conversation.profile(),
    [conversation, canSend],
  );
  // A correction is a prompt like any other, and its effect shows here when the turn ends.
  const correct = (words: string) => void conversation.send({ words });

  return (
    <div class="socratic-page" role="tabpanel">
      {error && <p class="socratic-remark is-error">{error}</p>}
      {profile && (
        <fieldset disabled={!canSend}>
          {profile.book && <h3>{profile.book}</h3>}
          {!profile.concepts.length && <p class="socratic-remark">{say.profile.empty}</p>}
          {profile.due.length > 0 && (
            <Section title={say.profile.due}>
              <p>{new Intl.ListFormat(say.locale).format(profile.due)}</p>
              <button class="socratic-button is-primary" onClick={() => tutor.tell("/review")}>
                {say.profile.review}
              </button>
            </Section>
          )}
          {profile.radar && <Chart title={say.profile.radar} svg={profile.radar} />}
          {profile.map && <Chart title={say.profile.map} svg={profile.map} />}
          {profile.concepts.length > 0 && (
            <Section title={say.profile.concepts}>
              {profile.concepts.map((concept) => (
                <ConceptView key={concept.name} concept={concept} correct={correct} />
              ))}
            </Section>
          )}
          <Shelf books={profile.shelf} correct={correct} />
        </fieldset>
      )}
    </div>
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

function Shelf({ books, correct }: { books: Profile["shelf"]; correct: (words: string) => void }) {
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
            <CarefulButton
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
