import { isRemote } from "../../bridge/transport";
import { Link } from "../../components/Link";
import { ShownText } from "../../components/ShownText";
import type { Shown } from "../../generated/api";
import { openFile } from "../../state/dialogs";
import { spellOut } from "../../text/spans";

export function isInWorkspace(path: Shown): boolean {
  return spellOut(path) === path && !/^([\\/]|\.\.[\\/]|[a-z]:)/i.test(path);
}

/** A tool's path. It opens the file if that is inside the workspace and known to be there. */
export function FilePath({ path, exists }: { path: Shown; exists: boolean }) {
  const spelled = spellOut(path);
  const text = <ShownText text={path} />;
  return isInWorkspace(path) && exists && !isRemote() ? (
    <Link className="mono truncate" title={spelled} onOpen={() => openFile({ path })}>
      {text}
    </Link>
  ) : (
    <span className="mono truncate" title={spelled}>
      {text}
    </span>
  );
}
