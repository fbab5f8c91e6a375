// Another agent on the official MCP client: `node delegator.mjs TREADLE THREAD`. It prints what it was told, as JSON.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, foreign] = process.argv.slice(2);
const client = new Client({ name: "delegator", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp", "serve", "--permission-mode", "acceptEdits"], env: process.env }));
const call = async (name, input) => {
  const result = await client.callTool({ name, arguments: input });
  return result.isError ? result.content[0].text : result.structuredContent;
};
const read = (thread) => call("read_thread", { thread, wait_seconds: 50 });

const tools = (await client.listTools()).tools.map((tool) => tool.name);
const done = await read((await call("start_thread", { task: "--Write b." })).thread);
const waiting = await read((await call("start_thread", { task: "Run it." })).thread);
const refusals = [await call("start_thread", { task: " " }), await call("start_thread", { task: "Go.", mode: "full" }), await read(foreign)];
refusals.push(await call("start_thread", { task: "Go.", model: "agent/mine" }));
console.log(JSON.stringify({ tools, done, waiting, refusals, ...(await call("list_threads", {})) }));
await client.close();
