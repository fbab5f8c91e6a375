export const LOCALE = "zh-CN";

export function number(value: number): string {
  return value.toLocaleString(LOCALE);
}
