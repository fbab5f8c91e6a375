/** The lines outside fenced code blocks, numbered from 1. */
export function prose(lines) {
  let fenced = false;
  return lines.flatMap((text, index) => {
    if (!text.startsWith("```")) return fenced ? [] : [{ text, number: index + 1 }];
    fenced = !fenced;
    return [];
  });
}
