export function parse(text) {
  const sections = {};
  let current = null;
  for (const raw of text.split(/\r?\n/)) {
    const line = raw.split(";")[0].trim();
    if (line.startsWith("[")) {
      current = {};
      sections[line.slice(1, -1)] = current;
    } else if (current && line.includes("=")) {
      const at = line.indexOf("=");
      current[line.slice(0, at).trim()] = unquote(line.slice(at + 1).trim());
    }
  }
  return sections;
}

function unquote(value) {
  return value.replace(/^"(.*)"$/, "$1");
}
