// An editor on the official ACP client: `node editor.mjs TREADLE SERVER`. It prints what it has seen, as JSON.
import { spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { ClientSideConnection, ndJsonStream, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";

const [treadle, server] = process.argv.slice(2);
const place = { cwd: process.cwd(), mcpServers: [{ name: "own", command: "python3", args: [server], env: [] }] };

async function connect(onUpdate) {
  const child = spawn(treadle, ["acp"], { stdio: ["pipe", "pipe", "inherit"] });
  const seen = { updates: [], asked: [] };
  const client = {
    async sessionUpdate({ update }) {
      seen.updates.push(update);
      onUpdate?.(update);
    },
    async requestPermission(request) {
      seen.asked.push(request);
      const { optionId } = request.options.find((it) => it.name === "Blue") ?? request.options[0];
      return { outcome: { outcome: "selected", optionId } };
    },
  };
  const agent = new ClientSideConnection(() => client, ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  await agent.initialize({ protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
  const close = () => new Promise((done) => child.on("exit", done).stdin.end());
  return { agent, seen, close };
}

const text = (words) => ({ type: "text", text: words });
const first = await connect();
const { sessionId } = await first.agent.newSession(place);
const selection = { type: "resource_link", name: "a.txt", uri: `${pathToFileURL("a.txt")}#L2:3` };
const done = await first.agent.prompt({ sessionId, prompt: [text("Change"), selection] });
const refusal = await first.agent.prompt({ sessionId, prompt: [{ type: "image", mimeType: "image/png", data: "" }] }).catch((error) => error.code);
await first.close();

const second = await connect((update) => update.status === "in_progress" && second.agent.cancel({ sessionId }));
await second.agent.loadSession({ sessionId, ...place });
const replayed = second.seen.updates.splice(0);
await second.agent.setSessionMode({ sessionId, modeId: "auto" });
const cancelled = await second.agent.prompt({ sessionId, prompt: [text("Wait.")] });
console.log(JSON.stringify({ sessionId, ...first.seen, done, refusal, replayed, cancelled, exit: await second.close() }));
