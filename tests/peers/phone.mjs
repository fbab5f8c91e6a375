// A phone that pairs with `treadle serve`, answers an approval and reads the result.
//
//   node phone.mjs URL CODE
//
// It prints `paired` once it has done all that, and ends when its device has been revoked.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const SCREEN = { width: 390, height: 844 };
const PATIENCE_MS = 60_000;
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-domain-reliability",
  "--disable-sync",
  "--no-first-run",
  "--no-pings",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

const [url, code] = process.argv.slice(2);
assert(url && code, "Usage: node phone.mjs URL CODE");

const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
const page = await browser.newPage({ viewport: SCREEN, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
page.setDefaultTimeout(PATIENCE_MS);
const problems = watchForProblems();
const button = (name, within = page) => within.getByRole("button", { name, exact: true });

try {
  await pair();
  await approve();
  await readAnswer();
  await readDiff();
  assert.deepEqual(problems, []);
  console.log("paired");
  await page.getByLabel("Pairing code").waitFor();
  await look("revoked");
} catch (error) {
  console.error(problems.join("\n"), await page.locator("body").innerText());
  await screenshot("failure");
  throw error;
} finally {
  await browser.close();
}

async function pair() {
  await page.goto(url);
  await page.getByLabel("Pairing code").fill(code);
  await look("pairing");
  await button("Pair").tap();
}

async function approve() {
  const card = page.getByRole("article", { name: "Fix the cart" });
  await shows(card, "cart.py", "return 1", "return 2");
  assert.equal(await button("Allow once").count(), 1);
  assert.equal(await page.getByRole("button", { name: "Always allow" }).count(), 0);
  await look("inbox");
  await button("Allow once", card).tap();
  await card.waitFor({ state: "detached" });
}

async function readAnswer() {
  await button("Show sidebar").tap();
  const row = page.getByRole("navigation", { name: "Threads" }).getByText("Fix the cart");
  await row.waitFor();
  await look("sidebar");
  await row.tap();
  await shows(page.getByRole("region", { name: "Transcript" }), "The cart is fixed.");
  await look("thread");
  assert.equal(await page.getByRole("button", { name: /terminal/i }).count(), 0);

  await page.getByRole("button", { name: /^Mode:/ }).tap();
  const modes = page.getByRole("menuitemradio");
  await modes.first().waitFor();
  assert.equal(await modes.count(), 4);
  assert.equal(await modes.filter({ hasText: /^Full/ }).count(), 0);
  await page.keyboard.press("Escape");
  await modes.first().waitFor({ state: "detached" });
}

async function readDiff() {
  await button("Show work pane").tap();
  await page.getByRole("tab", { name: /^Review/ }).tap();
  await shows(page.getByRole("tabpanel").getByRole("article", { name: "cart.py", exact: true }), "return 1", "return 2");
  assert.equal(await page.getByRole("tab", { name: /^(Timeline|Git|Files|Preview)/ }).count(), 0);
  await look("review");
}

async function shows(part, ...texts) {
  for (const text of texts) await part.filter({ hasText: text }).waitFor();
}

/** The page clips what is too wide, so a control past the edge is looked for as well. */
async function look(name) {
  await screenshot(name);
  const { width, outside } = await page.evaluate((edge) => {
    const controls = [...document.querySelectorAll("button, input, textarea")];
    return {
      width: Math.max(document.documentElement.scrollWidth, document.body.scrollWidth, window.innerWidth),
      outside: controls.filter((one) => one.getBoundingClientRect().right > edge + 1).map((one) => one.outerHTML),
    };
  }, SCREEN.width);
  assert(width <= SCREEN.width, `The ${name} view is ${width} pixels wide`);
  assert.deepEqual(outside, [], `The ${name} view has controls past its edge`);
}

async function screenshot(name) {
  const folder = process.env.TREADLE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `phone-${name}.png`) });
}

/** Refused calls and streams, uncaught errors, and whatever the content security policy blocks. */
function watchForProblems() {
  const seen = [];
  page.on("response", (response) => response.status() === 403 && seen.push(`403 for ${response.url()}`));
  page.on("pageerror", (error) => seen.push(String(error)));
  page.on("console", (message) => message.text().includes("Content Security Policy") && seen.push(message.text()));
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => JSON.parse(payload).error?.code === "forbidden" && seen.push(payload)),
  );
  return seen;
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert(found, "Chromium is not on PATH");
  return found;
}
