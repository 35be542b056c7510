// Runs the real command and a real browser. GREENROOM and CHROMIUM name them, if they are not the usual ones.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../../..");
export const GREENROOM = process.env.GREENROOM ?? join(ROOT, "target/debug/greenroom");

export function launch(...flags) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = ["chromium-headless-shell", "chromium"].flatMap((name) => folders.map((it) => join(it, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("there is no Chromium on PATH: install it, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags],
  });
}

export async function serve(scenario, ...flags) {
  const line = ["studio", scenario, "--no-open", "--listen", "127.0.0.1:0", ...flags];
  const server = spawn(GREENROOM, line, { stdio: ["ignore", "pipe", "pipe"] });
  let said = "";
  server.stderr.on("data", (it) => (said += it));
  const stopped = once(server, "close").then(() => []);
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), stopped]);
  if (!url) throw new Error(said);
  return { url: new URL(url), stop: () => (server.kill("SIGKILL"), stopped) };
}

/** A paused studio at 1280 by 720, with few pixels since they are drawn in software. `complaints` has all that the console was told, and every request elsewhere. */
export async function visit(browser, url, prepare, deviceScaleFactor = 0.5) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    deviceScaleFactor,
  });
  const complaints = [];
  page.on("console", (it) => it.type() === "error" && complaints.push(it.text()));
  page.on("pageerror", (it) => complaints.push(it.message));
  page.on(
    "request",
    (it) => /^(blob|data):/.test(it.url()) || it.url().startsWith(url.origin) || complaints.push(it.url()),
  );
  page.setDefaultTimeout(60_000);
  await prepare?.(page);
  await page.goto(`${url}?paused`);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const settle = async () => {
    await page.locator(".timebar[aria-busy=false]").waitFor();
    await page.evaluate(
      () => new Promise((it) => window.requestAnimationFrame(() => window.requestAnimationFrame(it))),
    );
    await page.locator(".overlay[data-still=true]").waitFor();
  };
  const seek = async (seconds) => {
    const slider = page.getByRole("slider");
    // It reaches only a little past what has been played.
    for (let reached = -1, before; reached !== seconds && reached !== before;) {
      [before, reached] = [reached, Math.min(seconds, Number(await slider.getAttribute("max")))];
      await slider.fill(String(reached));
      await page.locator(".timebar[aria-busy=false]").waitFor();
    }
    await settle();
  };
  const tab = (name) => page.getByRole("tab", { name }).click();
  await settle();
  return { page, complaints, button, settle, seek, tab };
}

/** A scenario's file, in a folder that goes when the test ends. */
export function written(test, text, others = {}) {
  const folder = mkdtempSync(join(tmpdir(), "greenroom-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries({ "scenario.xml": text, ...others }))
    writeFileSync(join(folder, name), content);
  return join(folder, "scenario.xml");
}

export const DINNER = readFileSync(join(ROOT, "scenarios/dinner/scenario.xml"), "utf8");

export function edited(text, old, replacement) {
  if (!text.includes(old)) throw new Error(`there is no ${old} to replace`);
  return text.replace(old, () => replacement);
}

export const secretOf = (url) => /secret=(\w+)/.exec(url.hash)[1];

/** A peer on a plain socket, as Godot and Unreal are. */
export async function peer(test, url, hello = {}) {
  const socket = connect(url.port, url.hostname).on("error", () => {});
  const reader = createInterface(socket).on("error", () => {});
  const lines = reader[Symbol.asyncIterator]();
  test.after(() => socket.destroy());
  const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
  /** Gives all that comes, up to the first of a type or an error. */
  const until = async (type) => {
    const heard = [];
    while (![type, "error"].includes(heard.at(-1)?.type)) heard.push(JSON.parse((await lines.next()).value));
    return heard;
  };
  const ask = async (message, type) => (send(message), (await until(type)).at(-1));
  const inspect = async (what, more) => (await ask({ type: "inspect", what, ...more }, "inspection")).value;
  const welcome = await ask({ type: "hello", protocol: 1, clock: "lockstep", can: [], ...hello }, "welcome");
  return { welcome, send, until, ask, inspect, leave: () => socket.end() };
}
