import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { readMemory, readTimeout, showMemory, showTimeout } from "../src/features/sandbox/limits";
import { type Approval, SPANS } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, choose, field, fill, launch, launchThread, openSettings } from "./support/launch";
import { access, error, rule } from "./support/views";

const rowsOf = async (name: string) => within(await screen.findByRole("list", { name })).getAllByRole("listitem");

test("each rule shows its source and limits, and only some can be revoked", async () => {
  const rules = [
    rule("deny", "Read(private/**)", { source: { type: "managed" }, revocable: false }),
    rule("allow", "Bash(make)", { source: { type: "project", file: "a.json" }, inForce: false }),
    rule("domain", "x.test", {
      source: { type: "thread", thread: "t1", title: "Tax" },
      expiresAt: Date.now() + 2.5 * 3600_000,
      usesLeft: 1,
    }),
  ];
  const { engine, user } = await launch(new FakeEngine().withAccess({ rules }));
  await user.keyboard("/permissions{Enter}");
  expect((await rowsOf("Rules")).map((row) => row.textContent)).toEqual([
    "DenyRead(private/**)Set by your administrator",
    "AllowBash(make)In a.jsonSet asideRevoke",
    "Hostx.testSaved for the thread “Tax” · expires in 2 h · 1 use leftRevoke",
  ]);
  engine.withAccess({});
  await user.dblClick(button("Revoke x.test"));
  expect(engine.inputs("revoke_rule")).toEqual([{ project: "p1", rule: "id:x.test" }]);
  await screen.findByText(/^No rules yet/);
});

test("a rule is added for the project or for all, and a refused one stays with its reason", async () => {
  const { engine, user } = await launch();
  await openSettings(user, "Permissions");
  engine.handlers.add_rule = () => Promise.reject(error("invalidInput", "A bracket is missing."));
  await user.type(await field("Rule"), "Bash(make{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("A bracket is missing.");
  engine.handlers.add_rule = () => null;
  await user.keyboard("){Enter}");
  await waitFor(async () => expect(await field("Rule")).toHaveValue(""));

  await choose(user, "Kind: Allow", /^Folder/);
  expect(await field("Rule")).toHaveAccessibleDescription(/~\/code\/shared/);
  await user.click(button("All projects"));
  await fill(user, "Rule", "‹home›/lib");
  await user.click(button("Add rule"));
  expect(engine.inputs("add_rule").slice(1)).toEqual([
    { project: "p1", kind: "allow", text: "Bash(make)" },
    { project: null, kind: "folder", text: `${SPANS.home}/lib` },
  ]);
  await choose(user, "Project: storefront", "All projects");
  expect(engine.inputs("access").at(-1)).toEqual({ project: null });
});

test("with rules locked, that is said, and only narrowing ones can be added", async () => {
  const { user } = await launch(new FakeEngine().withAccess({ locks: ["rules"] }));
  await openSettings(user, "Permissions");
  await screen.findByText(/Rules that allow more cannot be added/);
  await user.click(button("Kind: Deny"));
  expect(await screen.findByRole("menuitemradio", { name: /^Allow/ })).toHaveAttribute("aria-disabled", "true");
});

test("a switch moves only if the engine takes the change", async () => {
  const { engine, user } = await launch();
  await openSettings(user, "Sandbox");
  const sandbox = await screen.findByRole("switch", { name: "Run commands in the sandbox" });
  engine.handlers.set_safety = () => Promise.reject(error("forbidden", "Your administrator sets this."));
  await user.click(sandbox);
  await screen.findByText("Your administrator sets this.");
  expect(sandbox).toBeChecked();
  engine.handlers.set_safety = () => null;
  engine.withAccess({ safety: { ...access().safety, sandbox: false } });
  await user.click(sandbox);
  await waitFor(() => expect(sandbox).not.toBeChecked());
  expect(screen.getByRole("heading", { name: "Not sandboxed" })).toBeVisible();
  expect(engine.inputs("set_safety").at(-1)).toEqual({ type: "sandbox", on: false });
});

test("limits are saved by Enter or by leaving, and a port and a command are granted to the project", async () => {
  const { engine, user } = await launch();
  await openSettings(user, "Sandbox");
  await user.type(await field("Time to answer a request"), "90s{Enter}");
  await user.type(await field("Memory for one command"), "8{Enter}");
  expect(screen.getByRole("alert")).toHaveTextContent("at least 16 MB");
  await user.keyboard(" GB");
  await user.type(await field("A port of this machine"), "5432{Enter}");
  await user.type(await field("A command that always runs unsandboxed"), "docker compose:*{Enter}");
  expect(engine.inputs("set_safety")).toEqual([
    { type: "requestTimeout", seconds: 90 },
    { type: "memoryLimit", mb: 8192 },
  ]);
  expect(engine.inputs("add_rule")).toEqual([
    { project: "p1", kind: "hostPort", text: "5432" },
    { project: "p1", kind: "unsandboxed", text: "docker compose:*" },
  ]);
});

test("a limit reads back as it is shown, and one out of range is refused", () => {
  for (const seconds of [null, 1, 90, 604_800]) expect(readTimeout(showTimeout(seconds))).toMatchObject({ seconds });
  for (const mb of [null, 16, 1536, 4096]) expect(readMemory(showMemory(mb))).toMatchObject({ mb });
  for (const typed of ["0", "1.5s", "169h", "soon"]) expect(readTimeout(typed)).toBeTypeOf("string");
  for (const typed of ["15", "1.000", "-20", "9999999 GB", "lots"]) expect(readMemory(typed)).toBeTypeOf("string");
});

function approval(subject: string, more: Partial<Approval>): Approval {
  const place = { project: "p1", thread: "t1", title: "Tax" };
  return { at: 0, ...place, tool: "Bash", subject, allowed: true, by: { type: "user" }, confinement: null, ...more };
}

test("the ledger says who decided, turns its pages and is filtered", async () => {
  const { engine, user } = await launchThread([]);
  const by = { type: "rule", rule: "Bash(rm:*)", source: { type: "user" } } as const;
  const newest = [
    approval("make", { by: { type: "mode", mode: "auto" }, confinement: "sandboxed" }),
    approval("rm x", { allowed: false, by }),
  ];
  engine.handlers.list_approvals = ({ before, project }) => {
    if (project === null) return { approvals: [], next: null };
    return before === null ? { approvals: newest, next: 7 } : { approvals: [approval("ls", {})], next: null };
  };
  await user.keyboard("{Control>}k{/Control}");
  await user.click(await screen.findByRole("option", { name: "Settings: Approvals" }));
  const [first, second] = await rowsOf("Approvals");
  expect(first).toHaveTextContent(/Bashmake.*Allowed by Auto mode · sandboxedTax/);
  await user.click(button("Details of rm x"));
  expect(second).toHaveTextContent("Refused by the rule Bash(rm:*) · In your settingsTax, in storefront");

  await user.click(button("Older"));
  await screen.findByText("Allowed by you");
  expect(button("Older")).toHaveAttribute("aria-disabled", "true");
  await choose(user, "Show: storefront", "This thread");
  expect(engine.inputs("list_approvals").at(-1)).toEqual({ project: "p1", thread: "t1", before: null });
  await choose(user, "Show: This thread", "All projects");
  await screen.findByText("Nothing has been decided yet");
});

test.each(["Permissions", "Sandbox", "Approvals"])("%s says when it cannot be read, and tries again", async (page) => {
  const { engine, user } = await launch();
  const { access, list_approvals } = engine.handlers;
  const fail = () => Promise.reject(error("storage", "The store is damaged."));
  Object.assign(engine.handlers, { access: fail, list_approvals: fail });
  await openSettings(user, page);
  await screen.findByRole("heading", { name: /could not be read/ });
  Object.assign(engine.handlers, { access, list_approvals });
  await user.click(button("Try again"));
  await waitFor(() => expect(screen.queryByRole("heading", { name: /could not be read/ })).toBeNull());
});
