import type { RawBytes } from "../generated/api";

/** A string with one byte in each character, as `btoa` takes and as xterm reports the mouse. */
export type Binary = string;

export function decode(raw: RawBytes): Uint8Array {
  const binary = atob(raw);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function utf8(text: string): Binary {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}
