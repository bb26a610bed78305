import { attempt } from "../errors";
import { createCommand } from "../vault/own-commands";
import { say } from "../words";
import { useTutor } from "./context";
import { MenuButton, type MenuEntry } from "./controls";

export function NewCommandButton() {
  const tutor = useTutor();
  const starters = Object.entries(say.starters)
    .filter(([name]) => !tutor.conversation.value?.hasCommand(name))
    .map(([name, title]): MenuEntry => [title, () => tutor.sendWords(`/commands add ${name}`)]);
  const blank: MenuEntry = [say.blankCommand, () => attempt(createCommand(tutor.app))];
  return <MenuButton icon="plus" label={say.newCommand} items={[...starters, blank]} />;
}
