// Sets up what a script can use, and gives the host two functions: one starts it, and one answers a call.
(send, finish) => {
  const { parse, stringify } = JSON;
  const waiting = new Map();
  let count = 0;
  const call = (name, input) =>
    new Promise((resolve, reject) => {
      const json = stringify(input ?? {});
      waiting.set(++count, { resolve, reject });
      send(count, name, json);
    });
  // With a `then`, it would pass for a promise.
  const tools = new Proxy({}, { get: (_, name) => (name === "then" ? undefined : (input) => call(String(name), input)) });
  const agent = async (prompt, { description, type, isolation, schema } = {}) => {
    const answer = await call("Agent", { prompt, description, subagent_type: type, isolation, output_schema: schema });
    return schema ? parse(answer) : answer;
  };
  // The function's own head takes two lines.
  const lineOf = (error) => Number(/<input>:(\d+)/.exec(error.stack)?.[1]) - 2;
  const describe = (error) => (error instanceof Error && lineOf(error) > 0 ? `${error}, at line ${lineOf(error)}` : String(error));
  const start = async (code, args) => {
    try {
      const result = await new (async () => {}).constructor("tools", "agent", "args", code)(tools, agent, args);
      finish(true, typeof result === "string" ? result : (stringify(result) ?? ""));
    } catch (error) {
      finish(false, describe(error));
    }
  };
  const answer = (number, isFine, text) => {
    const { resolve, reject } = waiting.get(number);
    waiting.delete(number);
    isFine ? resolve(text) : reject(new Error(text));
  };
  return [start, answer];
};
