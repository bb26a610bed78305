import { useState } from "preact/hooks";
import type { Sessions } from "../conversation/sessions";
import { attempt } from "../errors";
import { say } from "../words";
import { useTutor } from "./context";
import { ConfirmButton } from "./controls";
import { useLoaded } from "./use-loaded";

const when = new Intl.DateTimeFormat(say.locale, { dateStyle: "medium", timeStyle: "short" });

export function HistoryTab({ sessions }: { sessions: Sessions }) {
  const tutor = useTutor();
  const [lastDeleted, setDeleted] = useState("");
  const { value: listed, error } = useLoaded(() => sessions.list(), [sessions, lastDeleted]);
  const open = (sessionId: string) => {
    attempt(sessions.open(sessionId));
    tutor.showConversation();
  };
  const remove = (sessionId: string) => {
    attempt(sessions.delete(sessionId).then(() => setDeleted(sessionId)));
  };
  return (
    <div class="socratic-page" role="tabpanel">
      {error && <p class="socratic-remark is-error">{error}</p>}
      {listed?.length === 0 && <p class="socratic-remark">{say.history.empty}</p>}
      <ul class="socratic-list">
        {listed?.map(({ sessionId, title, updatedAt }) => (
          <li key={sessionId} aria-current={sessionId === tutor.conversation.value?.sessionId}>
            <button class="socratic-entry" onClick={() => open(sessionId)}>
              <span class="socratic-clipped">{title}</span>
              {updatedAt && <small>{when.format(new Date(updatedAt))}</small>}
            </button>
            <ConfirmButton label={say.history.delete} onConfirm={() => remove(sessionId)} />
          </li>
        ))}
      </ul>
    </div>
  );
}
