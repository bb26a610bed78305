import type { Exchange, Part, StreamedText } from "../conversation/exchange";
import type { Message } from "../conversation/message";
import { attempt } from "../errors";
import { say } from "../words";
import { ActionRow } from "./ActionRow";
import { useTutor } from "./context";
import { IconButton, PlaceButton, Pulse } from "./controls";
import { Fold } from "./Fold";
import { Markdown } from "./markdown/Markdown";
import { PanelView } from "./PanelView";
import { Thumbnail } from "./Thumbnail";
import { useBriefFlag } from "./use-brief-flag";

const COPIED_MS = 1_500;

interface Props {
  exchange: Exchange;
  isLatest: boolean;
  isAnswering: boolean;
}

export function ExchangeView({ exchange, isLatest, isAnswering }: Props) {
  return (
    <article class="socratic-exchange">
      <ReadersMessage {...exchange.message.value} />
      {exchange.parts.value.map((part) => (
        <PartView part={part} isLatest={isLatest} />
      ))}
      {isAnswering ? (
        <Pulse label={say.answering} />
      ) : (
        <div class="socratic-reply-buttons">
          {exchange.reply && <CopyButton exchange={exchange} />}
          {isLatest && <AskAgainButton exchange={exchange} />}
        </div>
      )}
    </article>
  );
}

function ReadersMessage({ words, passage, pictures = [] }: Message) {
  return (
    <div class="socratic-reader">
      {passage && <PlaceButton place={passage} />}
      {pictures.map((picture) => (
        <Thumbnail {...picture} />
      ))}
      {words && <p dir="auto">{words}</p>}
    </div>
  );
}

function PartView({ part, isLatest }: { part: Part; isLatest: boolean }) {
  switch (part.kind) {
    case "prose":
      return <Prose stream={part.stream} />;
    case "thought":
      return (
        <Fold icon="brain" title={say.thoughts} aside={say.thoughtsWarning}>
          <Prose stream={part.stream} />
        </Fold>
      );
    case "action":
      return <ActionRow call={part.call} />;
    case "panel":
      return <PanelView panel={part.panel} isLatest={isLatest} />;
    case "remark":
      return <p class={`socratic-remark ${part.isError ? "is-error" : ""}`}>{part.text}</p>;
  }
}

function Prose({ stream }: { stream: StreamedText }) {
  return <Markdown text={stream.shown.value} />;
}

function CopyButton({ exchange }: { exchange: Exchange }) {
  const copied = useBriefFlag(COPIED_MS);
  const copy = async () => {
    await navigator.clipboard.writeText(exchange.reply);
    copied.value = true;
  };
  return (
    <IconButton
      icon={copied.value ? "check" : "copy"}
      label={copied.value ? say.copied : say.copy}
      onClick={() => attempt(copy())}
    />
  );
}

function AskAgainButton({ exchange }: { exchange: Exchange }) {
  const tutor = useTutor();
  if (!tutor.conversation.value?.canRepeat(exchange)) return null;
  return (
    <IconButton
      icon="rotate-cw"
      label={say.askAgain}
      disabled={!tutor.canSend.value}
      onClick={() => void tutor.send(exchange.message.value)}
    />
  );
}
