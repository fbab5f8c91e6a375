import { mapLimit } from "./pool.js";

/** `send` uploads one file, and resolves to its address. */
export async function uploadAll(files, send, limit = 3) {
  const addresses = await mapLimit(files, limit, send);
  return files.map((file, index) => ({ file, address: addresses[index] }));
}
