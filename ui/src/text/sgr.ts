export interface Pen {
  color?: string;
  background?: string;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
}

export interface Stroke {
  /** Where it starts in the output. */
  at: number;
  text: string;
  pen: Pen;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: an SGR sequence starts with the escape character
const SEQUENCE = /\u001b\[([\d;:]*)m|\u001b(?:\[[\d;:]*)?$/g;

/** Splits a command's output at its colour changes. A sequence that has not fully arrived is left out. */
export function parseSgr(output: string): Stroke[] {
  const strokes: Stroke[] = [];
  let pen: Pen = {};
  let at = 0;
  for (const match of output.matchAll(SEQUENCE)) {
    if (match.index > at) strokes.push({ at, text: output.slice(at, match.index), pen });
    pen = applyCodes(pen, (match[1] ?? "").replace("::", ":").split(/[;:]/).map(Number));
    at = match.index + match[0].length;
  }
  if (at < output.length) strokes.push({ at, text: output.slice(at), pen });
  return strokes;
}

const STYLES: Record<number, Pen> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  24: { underline: false },
  39: { color: undefined },
  49: { background: undefined },
};

function applyCodes(start: Pen, codes: number[]): Pen {
  let pen = { ...start };
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const [group, index] = [Math.floor(code / 10), code % 10];
    if (code === 0) pen = {};
    else if (code === 38) pen.color = takeExtendedColor(codes);
    else if (code === 48) pen.background = takeExtendedColor(codes);
    else if (index < 8 && (group === 3 || group === 9)) pen.color = paletteColor(index);
    else if (index < 8 && (group === 4 || group === 10)) pen.background = paletteColor(index);
    else Object.assign(pen, STYLES[code]);
  }
  return pen;
}

function takeExtendedColor(codes: number[]): string {
  return codes.shift() === 2 ? `rgb(${codes.splice(0, 3).join(" ")})` : paletteColor(codes.shift() ?? 0);
}

/** The first sixteen colours follow the theme, so that they can be read in both. */
function paletteColor(index: number): string {
  if (index < 16) return `var(--ansi-${index % 8})`;
  const level = (step: number) => (step === 0 ? 0 : 55 + 40 * step);
  const channels = [36, 6, 1].map((unit) =>
    index < 232 ? level(Math.floor((index - 16) / unit) % 6) : 8 + 10 * (index - 232),
  );
  return `rgb(${channels.join(" ")})`;
}
