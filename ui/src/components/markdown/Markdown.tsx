import { type ComponentProps, createContext, memo, useContext, useMemo, useState } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import { createSplitter } from "../../text/markdownBlocks";
import { type FilePlace, parseFilePlace } from "../../text/paths";
import { spellOut } from "../../text/spans";
import { Link } from "../Link";
import { ShownText } from "../ShownText";
import { CodeBlock } from "./CodeBlock";
import { languageOf, rehypeSpans, textOf } from "./tree";
import "./markdown.css";

export interface Openers {
  link: (url: string) => void;
  /** Without it, a path is plain text. */
  file?: (place: FilePlace) => void;
}

const OpenersContext = createContext<Openers | null>(null);

/** Raw HTML is shown as text, and an image as a link to it. Nothing here loads or runs anything. */
export function Markdown({ text, openers }: { text: Shown; openers: Openers }) {
  const [split] = useState(createSplitter);
  const blocks = useMemo(() => split(text), [split, text]);
  return (
    <OpenersContext value={openers}>
      <div className="markdown">
        {blocks.map(({ start, source }) => (
          <Block key={start} source={source} />
        ))}
      </div>
    </OpenersContext>
  );
}

const REMARK = [remarkGfm];
const REHYPE = [rehypeSpans];

const Block = memo(function Block({ source }: { source: string }) {
  return (
    <ReactMarkdown remarkPlugins={REMARK} rehypePlugins={REHYPE} components={COMPONENTS}>
      {source}
    </ReactMarkdown>
  );
});

/** The parser's first use takes several times as long as a later one. */
export function warmUp(): void {
  const children = "# A\n\nSome **bold** `code`.\n\n- One\n- Two\n";
  ReactMarkdown({ remarkPlugins: REMARK, rehypePlugins: REHYPE, children });
}

const COMPONENTS: Components = {
  a: Anchor,
  code: InlineCode,
  img: ({ src, alt }) => (
    <Anchor href={src}>
      <ShownText text={t.transcript.image(alt ?? "")} />
    </Anchor>
  ),
  pre: ({ node }) => <CodeBlock code={textOf(node).replace(/\n$/, "")} name={languageOf(node)} />,
  span: ({ node }) => <ShownText text={textOf(node)} />,
  table: ({ children }) => (
    <div className="markdown-table">
      <table>{children}</table>
    </div>
  ),
};

function Anchor({ href = "", children }: ComponentProps<"a">) {
  const openers = useContext(OpenersContext);
  const target = decoded(href);
  const place = openers?.file && parseFilePlace(target);
  if (!place && !/^https?:\/\//i.test(href)) return children;
  return (
    <Link title={spellOut(target)} onOpen={() => (place ? openers?.file?.(place) : openers?.link(href))}>
      {children}
    </Link>
  );
}

function InlineCode({ node }: ExtraProps) {
  const openers = useContext(OpenersContext);
  const text = textOf(node);
  const place = openers?.file && parseFilePlace(text);
  const code = (
    <code>
      <ShownText text={text} />
    </code>
  );
  return place ? <Link onOpen={() => openers?.file?.(place)}>{code}</Link> : code;
}

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}
