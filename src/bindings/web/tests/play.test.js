// Playing on the site, and what the store keeps.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { SITE, serve } from "../tools/serve.js";
import { closeAfterTests, inBrowser } from "./browser.js";

closeAfterTests();

inBrowser("a game against the engine, with a hint, a take-back, a draw offer and a reload", async ({ open, site }) => {
  const person = await open();
  await person.drag(32, 23);
  await person.sees("#toast", /./);
  await person.drag(32, 28);
  await person.hasMoves(2);
  assert.deepEqual(site.sent.filter(({ path }) => /\/data\/.*\/(?!international)/.test(path)), []);

  await person.press("Hint");
  await person.sees("#board .hint");
  await person.press("Take back");
  await person.isAt("Start");
  await person.click(31, 26);
  await person.isAt(/^\d\d-\d\d$/);
  await person.press("Offer draw");
  await person.sees("#toast", "Damier declines");

  await person.page.reload();
  await person.sees("#moves", "1. 31-26");
  await person.press("Resign");
  await person.press("Resign");
  await person.sees("#status", "Black wins by resignation");
  await person.press("Review");
  await person.sees("#accuracy", /White\d+%/);
  await person.follow("Games");
  await person.sees("#rows li", /Player - Damier, skill 3.*0-2/);
});

inBrowser("the engine starts, and a flag falls", async ({ open }) => {
  const person = await open();
  await person.newGame({ game: "russian", side: "1", minutes: "0.1" });
  await person.sees("#status", /wins on time/);
  await person.sees("#top .name", "Damier");
  await person.sees(".clock", "0:00.0");
});

inBrowser("the other games", async ({ open }) => {
  const person = await open();
  await person.newGame({ game: "tictactoe", side: "both" });
  await person.click("a1", "b1", "a2", "b2", "a3");
  await person.sees("#status", "X wins");

  await person.newGame({ game: "other", other: "domineering-4x4", side: "0" });
  await person.click("b2", "b1");
  await person.sees("#board .domino.flat");

  await person.newGame({ game: "gomoku" });
  await person.click("h8");
  await person.hasMoves(2);

  await person.newGame({ game: "rps-20" });
  await person.press("Paper");
  await person.sees("#round", /Round 2 of 20[^]*You threw paper/);
  await person.page.reload();
  await person.sees("#round", "Round 2 of 20");
});

inBrowser("a move by keyboard alone", async ({ open }) => {
  const person = await open("#study");
  await person.sees("#board .piece");
  await person.page.locator("#board svg").focus();
  for (const key of ["ArrowDown", "Enter", "ArrowUp", "ArrowRight", "Enter", "Tab"]) await person.page.keyboard.press(key);
  await person.isAt("1. 33-29");
  await person.page.keyboard.type("19-23\n");
  await person.isAt("19-23");
  await person.page.keyboard.press("Home");
  await person.isAt("Start");
});

inBrowser("a phone, by touch and either way up", async ({ open }) => {
  const person = await open();
  await person.sees("#board .piece");
  for (const square of [32, 28]) await person.page.touchscreen.tap(...(await person.centre(square)));
  await person.hasMoves(2);
  for (const [width, height] of [[360, 740], [740, 360]]) {
    await person.page.setViewportSize({ width, height });
    for (const [section, part] of [["Games", "#rows"], ["Study", "#panes"], ["Play", "#play-actions"]]) {
      await person.follow(section);
      await person.sees(part);
      assert.equal(await person.page.evaluate(() => document.documentElement.scrollWidth), width, section);
    }
    assert.ok((await person.page.locator("#board").boundingBox()).width > 340);
  }
}, { hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } });

inBrowser("a second tab follows the game, and two edits at once are both kept", async ({ open, context }) => {
  const first = await open();
  await first.newGame({ side: "both" });
  await first.type("32-28");
  await first.hasStored("32-28");
  const second = await open();
  await second.isAt("1. 32-28");
  await second.type("19-23");
  await first.isAt("19-23");

  // This tab hears nothing of the others.
  await context.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  const deaf = await open();
  await deaf.isAt("19-23");
  await first.type("28x19");
  await first.hasStored("28x19");
  await deaf.press("Take back");
  await deaf.isAt("1. 32-28");
  await deaf.type("18-23");
  await deaf.sees("#toast", "as a copy");
  await deaf.hasStored("18-23");
  await deaf.hasStored("28x19");
});

inBrowser("a full store is told, and the game can still be downloaded", async ({ open, context }) => {
  await context.addInitScript(() => {
    const transaction = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...args) {
      if (args[1] === "readwrite") throw new DOMException("", "QuotaExceededError");
      return transaction.apply(this, args);
    };
  });
  const person = await open();
  await person.type("32-28");
  await person.sees("#alert", "its storage is full");
  await person.follow("Games");
  await person.sees("#rows li");
  assert.match(String(await person.download("Download")), /1\. 32-28/);
});

inBrowser("a store of version 1 opens whole", async ({ open }) => {
  const { page } = await open("icon.svg");
  await page.evaluate(() => new Promise((resolve) => {
    const request = Object.assign(indexedDB.open("damier", 1), { onsuccess: () => resolve(request.result.close()) });
    request.onupgradeneeded = () => {
      const [files, games] = ["files", "games"].map((name) => request.result.createObjectStore(name, { keyPath: "id" }));
      games.createIndex("shelf", "shelf");
      files.put({ id: "f", name: "club.pdn", game: "russian", content: new Blob(['[White "Ann"] 1. c3-d4 *\n\n[White "Bea"] 1. g3-h4 *\n']) });
      games.put({ id: "f/1", shelf: "f", revision: 1, original: { index: 1, hash: "13438854143332500187" }, pdn: '[White "Cas"] [GameType "25"] 1. g3-h4 *' });
      const setup = { engine: null, skill: 3, clock: "300+0" };
      games.put({ id: "g", shelf: "mine", revision: 2, setup, pdn: '[GameType "20"] [DamierFormat "1"] 1. 32-28 {[%emt 0:01:00.0]} *' });
      const settings = request.result.createObjectStore("settings");
      settings.put("g", "playing");
      settings.put("f", "shelf");
    };
  }));
  const person = await open();
  await person.isAt("1. 32-28");
  await person.sees("#bottom .clock", "4:00");
  await person.follow("Games");
  await person.sees("#rows", /^1Ann[^2]*2Cas[^3]*$/);
});

inBrowser("the store of a later release is left alone", async ({ open }) => {
  const { page } = await open("icon.svg");
  await page.evaluate(() => new Promise((resolve) => (indexedDB.open("damier", 2).onsuccess = resolve)));
  const person = await open();
  await person.sees("#alert", "a later release");
  await person.type("32-28");
  await person.hasMoves(2);
});

inBrowser("after one visit every game works with the server gone", async ({ open }) => {
  const site = await serve(SITE);
  const person = await open(site.url);
  try {
    await person.type("32-28");
    await person.hasMoves(2);
    await person.page.evaluate(async () => {
      await navigator.serviceWorker.ready;
      while (!(await caches.match("data/tables/spanish.bundle"))) await new Promise((resolve) => setTimeout(resolve, 100));
    });
  } finally {
    site.close();
  }
  await person.page.reload();
  await person.newGame({ game: "english", side: "1" });
  await person.hasMoves(1);
}, { serviceWorkers: "allow" });

inBrowser("the single file plays, stops its analysis and keeps its game", async ({ open }) => {
  const person = await open(pathToFileURL(join(SITE, "../damier.html")).href);
  await person.type("32-28");
  await person.hasMoves(2);
  await person.follow("Study");
  await person.sees("#engine-state", /Depth \d\d/);
  await person.type("31-26");
  await person.sees("#lines .line", "1... ");
  await person.follow("Play");
  await person.sees("#play-actions");
  await person.page.reload();
  await person.sees("#moves", "1. 32-28");
}, { offline: true });
