export class LineReader {
  #rest = "";
  #onLine;

  constructor(onLine) {
    this.#onLine = onLine;
  }

  /** Takes the next chunk, as a `Uint8Array`. */
  write(chunk) {
    const lines = new TextDecoder().decode(chunk).split(/\r?\n/);
    lines[0] = this.#rest + lines[0];
    this.#rest = lines.pop();
    for (const line of lines) this.#onLine(line);
  }

  end() {
    this.#rest = "";
  }
}
