export function number(value: number): string {
  // Most are small counts, which need not bring ICU's formatters and their tables into memory.
  return Number.isInteger(value) && Math.abs(value) < 1000 ? String(value) : value.toLocaleString("en");
}

export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}
