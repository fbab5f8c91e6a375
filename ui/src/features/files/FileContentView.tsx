import { Failed, Loading } from "../../components/Empty";
import { t } from "../../messages";
import type { useFileContent } from "../../state/files";
import { spellOut } from "../../text/spans";
import { FileLines } from "./FileLines";

interface Props {
  content: ReturnType<typeof useFileContent>;
  path: string;
  start?: number;
  marked: number | undefined;
  onMark: (line: number) => void;
}

export function FileContentView({ content: { data, error, refetch }, ...lines }: Props) {
  if (error) return <Failed title={t.files.failed} error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  if (data.type === "image") return <img className="image-viewer" src={data.image.url} alt={spellOut(lines.path)} />;
  return <FileLines file={data.text} {...lines} />;
}
