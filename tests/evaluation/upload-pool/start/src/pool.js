export async function mapLimit(items, limit, work) {
  const results = [];
  let next = 0;
  async function worker() {
    while (next < items.length) {
      results.push(await work(items[next++]));
    }
  }
  await Promise.all(Array.from({ length: limit }, worker));
  return results;
}
