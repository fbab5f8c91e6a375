import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "../../components/Link";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { CommitRow, Shown } from "../../generated/api";
import { shortHash } from "../../text/commits";
import { ago } from "../../text/quantities";
import { spellOut } from "../../text/spans";

interface Props {
  title: Shown;
  facts: Shown;
  tag?: ReactNode;
  menu?: { label: string; items: ReactNode };
  onOpen?: () => void;
}

/** A commit, a branch or a stash, in two lines. */
export function GitRow({ title, facts, tag, menu, onOpen }: Props) {
  const text = <ShownText text={title} />;
  return (
    <li className="beside git-row">
      <div className="spacer">
        <p className="truncate" title={spellOut(title)}>
          {onOpen ? <Link onOpen={onOpen}>{text}</Link> : text}
        </p>
        <p className="truncate dim small">
          <ShownText text={facts} />
        </p>
      </div>
      {tag}
      {menu && (
        <Menu label={menu.label} className="icon-button" items={menu.items}>
          <Ellipsis />
        </Menu>
      )}
    </li>
  );
}

export function commitFacts({ id, author, at }: CommitRow): Shown {
  return [shortHash(id), author, ago(Date.now() - at)].join(" · ");
}
