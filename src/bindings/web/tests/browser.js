// What the tests and the benchmark share: Chromium, the site on loopback, and a person's actions.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { SITE, serve } from "../tools/serve.js";

/** Generous, since the machine may be busy. Only a failure waits this long. */
export const TIMEOUT_MS = Number(process.env.WEB_TIMEOUT_MS ?? 90_000);

export const native = (args, options) => execFileSync(process.env.DAMIER, args, { encoding: "utf8", maxBuffer: 2 ** 30, ...options });

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
}

let shared;

/** A test in a browser profile of its own. No error may escape, and no request may leave the site. */
export function inBrowser(name, run, options = {}) {
  test(name, async (t) => {
    const [browser, site] = await (shared ??= Promise.all([launch(), serve(SITE)]));
    const context = await browser.newContext({ serviceWorkers: "block", ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(TIMEOUT_MS);
    const surprises = [];
    context.on("weberror", (error) => surprises.push(error.error().message));
    context.on("dialog", (dialog) => (surprises.push(dialog.message()), dialog.dismiss()));
    context.on("console", (message) => /Content Security|panicked/.test(message.text()) && surprises.push(message.text()));
    context.on("request", (request) => /^(blob:|data:|file:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || surprises.push(request.url()));
    const open = async (address = "") => {
      const person = new Person(await context.newPage());
      await person.page.goto(new URL(address, site.url).href);
      return person;
    };
    await run({ open, context, site, browser });
    assert.deepEqual(surprises, []);
  });
}

export function closeAfterTests() {
  after(async () => Promise.all(((await shared) ?? []).map((it) => it.close())));
}

export class Person {
  constructor(page) {
    this.page = page;
  }

  /** Waits until an element is visible with this text. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor();
  }

  seesNo(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first().waitFor({ state: "detached" });
  }

  isAt(move) {
    return this.sees("#moves .current", move);
  }

  press(name) {
    return this.page.locator("dialog[open], body:not(:has(dialog[open]))").getByRole("button", { name, exact: true }).click();
  }

  follow(name) {
    return this.page.getByRole("link", { name }).click();
  }

  async menu(name) {
    await this.press("Menu");
    await this.press(name);
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  async centre(square) {
    const { x, y, width, height } = await this.page.locator(`#board [data-square="${square}"]`).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(...squares) {
    await this.sees("#board svg");
    for (const square of squares) await this.page.mouse.click(...(await this.centre(square)));
  }

  async drag(from, to) {
    await this.sees(`#board .movable[data-at="${from}"]`);
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 4 });
    await this.page.mouse.up();
  }

  async type(move) {
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  async newGame(fields) {
    await this.press("New game");
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`#setup-dialog [name=${name}]`);
      await (["game", "side", "skill"].includes(name) ? field.selectOption(value) : field.fill(value));
    }
    await this.press("Play");
    await this.seesNo("dialog");
  }

  /** Waits until the main line has so many moves. */
  async hasMoves(count) {
    await this.page.waitForFunction((count) => document.querySelectorAll("#moves > .move").length === count + 1, count);
  }

  async bring(name, content) {
    await this.seesNo("#loading");
    await this.page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async paste(text) {
    await this.seesNo("#loading");
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await download.path());
  }

  /** Waits until the store holds this text. */
  async hasStored(text) {
    await this.page.evaluate(async (text) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("damier"));
      for (let tries = 0; tries < 1500; tries++) {
        if (JSON.stringify(await result(database.transaction("games").objectStore("games").getAll())).includes(text)) return database.close();
        await new Promise((resolve) => setTimeout(resolve, 40));
      }
      throw new Error(`the store lacks ${text}`);
    }, text);
  }
}
