import { useLayoutEffect, useRef } from "preact/hooks";
import type { Conversation } from "../conversation/conversation";
import { say } from "../words";
import { useTutor } from "./context";
import { Icon } from "./controls";
import { ExchangeView } from "./ExchangeView";

export function TranscriptView({ conversation }: { conversation: Conversation }) {
  const exchanges = conversation.transcript.exchanges.value;
  const activity = conversation.activity.value;
  const scroller = useRef<HTMLDivElement>(null);
  // The column is reversed, so 0 is its end, and the browser stays there as a reply grows.
  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [exchanges.length]);

  if (!exchanges.length && activity === "idle") return <Welcome conversation={conversation} />;
  return (
    <div class="socratic-scroller" ref={scroller}>
      <div class="socratic-transcript" role="log" aria-busy={activity !== "idle"}>
        {exchanges.map((exchange, index) => {
          const isLatest = index === exchanges.length - 1;
          const isAnswering = isLatest && activity === "answering";
          return <ExchangeView exchange={exchange} isLatest={isLatest} isAnswering={isAnswering} />;
        })}
      </div>
    </div>
  );
}

function Welcome({ conversation }: { conversation: Conversation }) {
  const tutor = useTutor();
  return (
    <div class="socratic-welcome">
      <Icon name="graduation-cap" />
      <strong>{say.welcome.title}</strong>
      <p>{say.welcome.body}</p>
      {conversation.hasCommand("where") && (
        <button class="socratic-chip" onClick={() => tutor.tell("/where")}>
          {say.welcome.where}
        </button>
      )}
    </div>
  );
}
