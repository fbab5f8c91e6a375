import { type Shown, SPANS } from "../generated/api";

export type SpanKind = keyof typeof SPANS;

const KINDS = Object.keys(SPANS) as SpanKind[];
const KIND_OF_MARK = new Map<string, SpanKind>(KINDS.map((kind) => [SPANS[kind], kind]));
const MARK = new RegExp(`([${Object.values(SPANS).join("")}])`);

export function spanLabel(kind: SpanKind): string {
  return `‹${kind}›`;
}

/** The kind of span that `piece` is, if it is one. */
export function spanKind(piece: string): SpanKind | undefined {
  return KIND_OF_MARK.get(piece);
}

/** Cuts text so that each span is a piece of its own. */
export function splitAtSpans(text: Shown): string[] {
  return text.split(MARK).filter(Boolean);
}

/** For places that cannot hold a chip: attributes, text fields and the clipboard. */
export function spellOut(text: Shown): string {
  return KINDS.reduce((result, kind) => result.replaceAll(SPANS[kind], spanLabel(kind)), text);
}

/** The inverse of `spellOut`, for text on its way to the engine. */
export function restoreSpans(text: string): string {
  return KINDS.reduce((result, kind) => result.replaceAll(spanLabel(kind), SPANS[kind]), text);
}
