// Measures the browser's build against its targets: tests/platforms/web.sh RELEASE_BINARY --bench

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE, serve } from "../tools/serve.js";
import { Person, launch, native } from "./browser.js";

const GAMES = 10_000;
const DIFFERENT_GAMES = 200;
const DEPTH = "18";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function report(measure, value, target, isMet) {
  console.log(`${isMet ? "ok  " : "MISS"} ${measure}: ${value} (target: ${target})`);
  if (!isMet) process.exitCode = 1;
}

/** Whole games of the engine's, repeated under different names. */
function collection() {
  const folder = mkdtempSync(join(tmpdir(), "damier-"));
  const engines = ["--engine", "name=A", "--engine", "name=B"];
  native(["match", ...engines, "--games", String(DIFFERENT_GAMES), "--nodes", "300", "--pdn", "games.pdn"], { cwd: folder, stdio: "pipe" });
  const games = readFileSync(join(folder, "games.pdn"), "utf8").replace(/\{[^}]*\}\s*/g, "").split(/^(?=\[Event )/m);
  rmSync(folder, { recursive: true });
  const named = (_, index) => games[index % games.length].replace(/\[(White|Black) ".*"\]/g, (_, side) => `[${side} "${side}son, Player${index % 997}"]`);
  return Array.from({ length: GAMES }, named).join("");
}

async function measureWorker(page) {
  await page.evaluate(async () => (window.engine = (await import("./index.js")).startEngine("damier.js")));
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const [there] = await page.evaluate((depth) => window.engine.ask(`bench ${depth}`, ""), DEPTH);
    rounds.push([there, native(["bench", "--depth", DEPTH]).trim().split("\n").at(-1)].map((line) => line.match(/\d+/g).map(Number)));
  }
  const [[nodes], [nativeNodes]] = rounds[0];
  report("bench's signature", `${nodes} nodes`, nativeNodes, nodes === nativeNodes);
  const [speed, nativeSpeed] = [0, 1].map((which) => median(rounds.map((round) => round[which][1])));
  report("bench's speed", `${speed} of ${nativeSpeed} nodes a second, ${(speed / nativeSpeed).toFixed(2)}`, "0.5", speed >= nativeSpeed / 2);

  const delays = await page.evaluate(async () => {
    const delays = [];
    await window.engine.ask("isready", "readyok");
    for (let round = 0; round < 30; round++) {
      window.engine.send("go infinite");
      await new Promise((resolve) => setTimeout(resolve, 200 + round));
      const start = performance.now();
      await window.engine.ask("stop", "bestmove");
      delays.push(Math.round(performance.now() - start));
    }
    return delays;
  });
  report("stop", `median ${median(delays)} ms, worst ${Math.max(...delays)} ms`, "50 ms", Math.max(...delays) <= 50);
}

async function measureSite(person, site, games) {
  const { page } = person;
  site.sent.length = 0;
  await page.goto(site.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.waitForLoadState("networkidle");
  // Without a network, the first move shows that it needs no more than this.
  const sent = site.sent.filter(({ bytes }) => bytes > 0);
  await page.context().setOffline(true);
  await page.evaluate(() => {
    window.tasks = [];
    new PerformanceObserver((list) => window.tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  });
  await person.drag(32, 28);
  await person.hasMoves(2);
  await page.context().setOffline(false);
  const total = (sizeOf) => sent.reduce((sum, file) => sum + sizeOf(file), 0) / 1e6;
  const served = total(({ bytes }) => bytes);
  const gzipped = total(({ path }) => gzipSync(readFileSync(join(SITE, path.replace(/\/$/, "/index.html")))).length);
  report("download before the first move", `${served.toFixed(2)} MB with Brotli, ${gzipped.toFixed(2)} with gzip`, "3 MB", gzipped <= 3);

  const reportTasks = async (when) => {
    const longest = Math.max(0, ...(await page.evaluate(() => window.tasks.splice(0))));
    report(`longest task ${when}`, longest ? `${longest} ms` : "under 50 ms", "100 ms", longest <= 100);
  };
  await person.follow("Study");
  await person.sees("#engine-state", /Depth (1[89]|[2-9]\d)/);
  await reportTasks("during searches");

  await person.follow("Games");
  // The file is made in the page first, as Playwright's own way to hand it over is a long task.
  await page.evaluate((games) => (window.file = new File([games], "games.pdn")), games);
  await page.waitForTimeout(500);
  await page.evaluate(() => window.tasks.splice(0));
  const start = performance.now();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(window.file);
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await person.sees("#found", "10,000 games");
  console.log(`     reading ${GAMES} games, ${(games.length / 1e6).toFixed(1)} MB: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  const times = [];
  for (const words of ["player12", "white:player5 result:draw", 'moves:"32-28 19-23"', "pattern:W28,32:B23", "nobody", "son"]) {
    times.push(await page.evaluate((words) => new Promise((resolve) => {
      const [filter, start] = [document.getElementById("filter"), performance.now()];
      const done = () => requestAnimationFrame(() => resolve(Math.round(performance.now() - start)));
      new MutationObserver(done).observe(document.getElementById("found"), { childList: true });
      filter.value = words;
      filter.dispatchEvent(new Event("input"));
    }), words));
    await person.sees("#found", "of 10,000 games");
  }
  report("a filter", `${times.join(", ")} ms`, "200 ms", Math.max(...times) <= 200);
  await page.locator("#rows .game").first().click();
  await person.sees("#engine-state", /Depth \d\d/);
  await reportTasks(`with ${GAMES} games`);
}

const games = collection();
const [browser, site, engine] = await Promise.all([launch(), serve(SITE), serve(join(SITE, "../engine"))]);
try {
  console.log(`Chromium ${browser.version()}`);
  const page = await browser.newPage();
  await page.goto(`${engine.url}index.js`);
  await measureWorker(page);
  await page.close();
  const person = new Person(await browser.newPage());
  person.page.setDefaultTimeout(300_000);
  await measureSite(person, site, games);
} finally {
  await Promise.all([browser, site, engine].map((it) => it.close()));
}
