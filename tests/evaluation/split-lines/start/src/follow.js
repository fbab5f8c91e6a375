import { LineReader } from "./lines.js";

export async function follow(stream, show) {
  const reader = new LineReader(show);
  for await (const chunk of stream) reader.write(chunk);
  reader.end();
}
