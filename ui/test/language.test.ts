// biome-ignore-all lint/style/noRestrictedGlobals: the choice of language is kept there

import { cleanup, fireEvent, screen, waitFor, within } from "@testing-library/react";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { systemLanguage } from "../src/messages/choice";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, field, launch, messageBox, openSettings, runCommand } from "./support/launch";
import { error } from "./support/views";

const KEY = "treadle.language";
const reload = vi.fn();

beforeEach(() => void vi.stubGlobal("location", { ...location, reload }));

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  reload.mockClear();
  localStorage.clear();
  sessionStorage.clear();
});

function browserSpeaks(...languages: string[]) {
  vi.spyOn(navigator, "languages", "get").mockReturnValue(languages);
}

function launchInChinese() {
  localStorage.setItem(KEY, "zh-CN");
  return launch();
}

test.each([
  [["zh"], "zh-CN"],
  [["zh-CN", "en"], "zh-CN"],
  [["zh-SG"], "zh-CN"],
  [["zh-Hans-HK"], "zh-CN"],
  [["fr", "zh-cn", "en"], "zh-CN"],
  [["en-US", "zh-CN"], "en"],
  [["zh-TW"], "en"],
  [["zh-Hant-CN"], "en"],
  [["de"], "en"],
  [[], "en"],
])("a browser that prefers %j gets %s", (preferred, language) => {
  expect(systemLanguage(preferred)).toBe(language);
});

test.each([
  [null, "zh-CN", "新建会话", "zh-CN"],
  ["en", "zh-CN", "New thread", "en"],
  ["zh-CN", "en-US", "新建会话", "zh-CN"],
  ["klingon", "en-US", "New thread", "en"],
])("with %s saved, a browser in %s shows %s", async (saved, spoken, name, lang) => {
  if (saved) localStorage.setItem(KEY, saved);
  browserSpeaks(spoken);
  await launch();
  expect(button(new RegExp(`^${name}( Ctrl|Ctrl|$)`))).toBeVisible();
  expect(document.documentElement.lang).toBe(lang);
});

test("English loads no translation", async () => {
  vi.resetModules();
  expect((await import("../src/messages/translation")).translation).toBeUndefined();
});

test("a change of language reloads only once the draft is saved", async () => {
  const { engine, user } = await launch();
  const saving = later<null>();
  engine.handlers.save_draft = () => saving.promise;
  await user.type(messageBox(), "Half a thought");
  await openSettings(user, "General");
  await user.click(button("简体中文"));
  expect(reload).not.toHaveBeenCalled();

  saving.resolve(null);
  await waitFor(() => expect(reload).toHaveBeenCalledOnce());
  expect(engine.inputs("save_draft").at(-1)).toMatchObject({ text: "Half a thought" });
  expect(localStorage.getItem(KEY)).toBe("zh-CN");
});

test("a draft that cannot be saved holds the change back until the user insists", async () => {
  const engine = new FakeEngine();
  engine.handlers.save_draft = () => Promise.reject(error("internal", "The disk is full."));
  const { user } = await launch(engine);
  await user.type(messageBox(), "Half a thought");
  await runCommand(user, "Language: 简体中文");
  const anyway = await screen.findByRole("button", { name: "Change anyway" });
  expect(reload).not.toHaveBeenCalled();
  expect(localStorage.getItem(KEY)).toBeNull();

  await user.click(anyway);
  await waitFor(() => expect(reload).toHaveBeenCalledOnce());
});

test("text that only a field holds is not lost without asking", async () => {
  const { user } = await launch();
  const box = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: "A new plan" }));
  await runCommand(user, "Language: 简体中文");
  await screen.findByRole("button", { name: "Change anyway" });
  box.remove();
  expect(reload).not.toHaveBeenCalled();
});

test("the tasks of agents that have not started are there after the reload", async () => {
  const engine = new FakeEngine();
  engine.handlers.worktree_bases = () => ({ branches: ["main"], current: "main", changedFiles: 0 });
  const { user } = await launch(engine);
  await runCommand(user, "Start agents");
  await user.type(await field("Tasks"), "Fix the login{Escape}");
  await runCommand(user, "Language: 简体中文");
  await waitFor(() => expect(reload).toHaveBeenCalledOnce());

  cleanup();
  await runCommand((await launch(engine)).user, "启动智能体");
  expect(await field("任务列表")).toHaveValue("Fix the login");
});

test("a choice that leaves the language as it is does not reload", async () => {
  const { user } = await launch();
  await openSettings(user, "General");
  await user.click(button("English"));
  expect(button("English")).toHaveAttribute("aria-pressed", "true");
  expect(localStorage.getItem(KEY)).toBe("en");
  expect(reload).not.toHaveBeenCalled();
});

test("a choice that cannot be stored says so, and does not reload", async () => {
  const { user } = await launch();
  vi.spyOn(Storage.prototype, "setItem").mockImplementation(() => {
    throw new DOMException("Full", "QuotaExceededError");
  });
  await runCommand(user, "Language: 简体中文");
  expect(await screen.findByText(/The language could not be saved/)).toBeVisible();
  expect(reload).not.toHaveBeenCalled();
});

test.each([
  ["合并队列", "显示合并队列"],
  ["language english", "语言（Language）：English"],
])("in Chinese, the palette finds %s", async (query, command) => {
  const { user } = await launchInChinese();
  await user.keyboard("{Control>}k{/Control}");
  await user.type(await screen.findByRole("combobox"), query);
  expect(within(screen.getByRole("listbox")).getByRole("option")).toHaveTextContent(command);
});

test.each([{ isComposing: true }, { keyCode: 229 }])(
  "an input method's Enter (%j) sends nothing",
  async (composing) => {
    const { engine, user } = await launchInChinese();
    const box = await field("消息");
    await user.type(box, "ni");
    fireEvent.keyDown(box, { key: "Enter", ...composing });
    await user.type(box, "hao{Enter}");
    await waitFor(() => expect(engine.inputs("start_thread")).toHaveLength(1));
    expect(JSON.stringify(engine.inputs("start_thread"))).toContain("nihao");
  },
);

test("times and amounts are written in Chinese, and read back", async () => {
  localStorage.setItem(KEY, "zh-CN");
  vi.resetModules();
  const { exactAmount, parseAmount, roughAmount } = await import("../src/text/amounts");
  const { ago } = await import("../src/text/quantities");
  const { usageReport } = await import("../src/messages/lazy");
  expect(ago(300_000)).toBe("5 分钟前");
  expect(usageReport.day(new Date("2027-03-01"))).toBe("3月1日");
  expect(roughAmount("tokens", 125_000)).toBe("12.5万");
  expect(parseAmount("tokens", "12。5万")).toEqual({ value: 125_000 });
  expect(parseAmount("time", "2 小时")).toEqual({ value: 7_200_000 });
  for (const value of [90_000, 1_800_000]) expect(parseAmount("time", exactAmount("time", value))).toEqual({ value });
});

test("the terminal's page takes its language from its address", async () => {
  vi.stubGlobal("location", { search: "?id=term1&lang=zh-CN" });
  vi.resetModules();
  expect((await import("../src/messages/terminal")).terminalView.copy).toBe("复制");
});
