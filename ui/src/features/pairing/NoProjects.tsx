import { FolderOpen } from "lucide-react";
import { unpair } from "../../bridge/http/session";
import { Button } from "../../components/Button";
import { Empty } from "../../components/Empty";
import { pairing as words } from "../../messages/lazy";

/** A browser cannot open a folder, so it waits for the computer to. */
export default function NoProjects() {
  return (
    <Empty icon={FolderOpen} title={words.noProjects} hint={words.noProjectsHint}>
      <Button onClick={unpair}>{words.unpair}</Button>
    </Empty>
  );
}
