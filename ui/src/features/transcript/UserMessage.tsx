import { File, Folder } from "lucide-react";
import type { ReactNode } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Link } from "../../components/Link";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import { Thumbnail } from "../../components/Thumbnail";
import type { Attachment, ItemBody, Mention } from "../../generated/api";
import { t } from "../../messages";
import { openDialog, openFile } from "../../state/dialogs";
import { useImageUrl } from "../../state/images";
import { splitQuote } from "../../text/quotedBlock";
import { isInWorkspace } from "./FilePath";
import { useFold } from "./useFold";

/** A longer message, such as a pasted log, starts folded. */
const FOLDED = { lines: 14, characters: 1500 };

function folded(text: string): string {
  const start = text.slice(0, FOLDED.characters).split("\n").slice(0, FOLDED.lines).join("\n");
  return start.length < text.trimEnd().length ? `${start}…` : text;
}

interface Props {
  id: string;
  message: Extract<ItemBody, { type: "user" }>;
  actions: ReactNode;
}

export function UserMessage({ id, message, actions }: Props) {
  const { text, images, mentions } = message;
  const [open, setOpen] = useFold(id);
  const { words, quote } = splitQuote(text);
  const long = folded(words) !== words || folded(quote) !== quote;
  return (
    <div className="user-message">
      {actions}
      {words.trim() !== "" && (
        <p>
          <ShownText text={open ? words : folded(words)} />
        </p>
      )}
      {quote !== "" && (
        <blockquote className="from-page">
          <ShownText text={open ? quote : folded(quote)} />
        </blockquote>
      )}
      {long && (
        <Button look="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? t.transcript.showLess : t.transcript.showAll}
        </Button>
      )}
      {images.length > 0 && (
        <ul className="thumbnails" aria-label={t.images.count(images.length)}>
          {positioned(images).map(([at, image]) => (
            <SentImage key={at} image={image} position={at + 1} />
          ))}
        </ul>
      )}
      {mentions.length > 0 && (
        <ul className="mentions" aria-label={t.transcript.mentions}>
          {positioned(mentions).map(([at, mention]) => (
            <MentionChip key={at} mention={mention} />
          ))}
        </ul>
      )}
    </div>
  );
}

function SentImage({ image, position }: { image: Attachment; position: number }) {
  const { data, isError } = useImageUrl(image.id);
  return (
    <li>
      <Thumbnail position={position} url={data} failed={isError} onOpen={() => openDialog({ type: "image", image })} />
    </li>
  );
}

function MentionChip({ mention: { path, firstLine, lastLine } }: { mention: Mention }) {
  const folder = path.endsWith("/");
  const name = (
    <ShownText text={firstLine === null ? path : path + t.transcript.lineRange(firstLine, lastLine ?? firstLine)} />
  );
  return (
    <li className="tag">
      {folder ? <Folder /> : <File />}
      {folder || !isInWorkspace(path) || isRemote() ? (
        <span className="mono truncate">{name}</span>
      ) : (
        <Link className="mono truncate" onOpen={() => openFile({ path, line: firstLine ?? undefined })}>
          {name}
        </Link>
      )}
    </li>
  );
}
