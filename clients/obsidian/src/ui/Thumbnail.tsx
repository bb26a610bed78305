import type { Picture } from "../conversation/message";
import { say } from "../words";

export function Thumbnail({ mimeType, data }: Picture) {
  return (
    <img class="socratic-thumbnail" alt={say.picture} src={`data:${mimeType};base64,${data}`} />
  );
}
