/** What the console would print for these arguments. */
export function describeAll([first, ...rest]: unknown[]): string {
  const head =
    typeof first === "string"
      ? first.replace(/%[sdifoOc]/g, (mark) => {
          if (rest.length === 0) return mark;
          const value = rest.shift();
          return mark === "%c" ? "" : describe(value);
        })
      : describe(first);
  return [head, ...rest.map(describe)].join(" ");
}

export function describe(value: unknown): string {
  try {
    if (value instanceof Error) {
      // WebKit's stack leaves the message out.
      const stack = value.stack ?? "";
      return stack.startsWith(String(value)) ? stack : `${value}\n${stack}`.trimEnd();
    }
    return typeof value === "object" && !(value instanceof Node) ? JSON.stringify(value) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}
