// `damier.js`, as `npm pack` gives it to an empty project, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../tools/serve.js";
import { TIMEOUT_MS, closeAfterTests, inBrowser, native } from "./browser.js";

const PACKAGE = join(import.meta.dirname, "..");
const INSTALLED = "node_modules/damier/dist/engine";
const project = mkdtempSync(join(tmpdir(), "damier-"));
const inProject = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
let host;

before(async () => {
  const archive = inProject("npm", "pack", "--silent", "--ignore-scripts", PACKAGE).trim();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  inProject("npm", "install", "--offline", "--silent", "--no-audit", `./${archive}`);
  cpSync(join(import.meta.dirname, "conversation.js"), join(project, "conversation.js"));
  writeFileSync(join(project, "empty.html"), "<title>Empty</title>");
  // The page tells the outcome by asking the server for it in parts, which serves any browser.
  writeFileSync(join(project, "index.html"), `<script type="module">
    import { startEngine } from "./${INSTALLED}/index.js";
    import { converse } from "./conversation.js";
    const heard = await converse(startEngine, "${INSTALLED}/damier.js").catch((error) => ({ error: String(error) }));
    for (const part of JSON.stringify(heard).match(/.{1,2000}/g)) await fetch("heard?" + encodeURIComponent(part));
    await fetch("finished");
  </script>`);
  host = await serve(project);
});
after(() => {
  host.close();
  rmSync(project, { recursive: true, force: true, maxRetries: 5 });
});
closeAfterTests();

async function checkConversation(start) {
  host.sent.length = 0;
  await start();
  for (const end = Date.now() + 2 * TIMEOUT_MS; !host.sent.some(({ path }) => path === "/finished"); await sleep(100)) {
    assert.ok(Date.now() < end, "the conversation does not end");
  }
  const paths = host.sent.map(({ path }) => path);
  const heard = JSON.parse(paths.filter((path) => path.startsWith("/heard?")).map((path) => decodeURIComponent(path.slice(7))).join(""));
  assert.equal(heard.error, undefined);
  const moves = (lines) => lines.filter((line) => line.startsWith("bestmove"));
  const untimed = (lines) => lines.map((line) => line.replace(/ (nps|time) \d+/g, ""));

  assert.deepEqual(heard.handshake.slice(-2), ["uciok", "readyok"]);
  assert.equal(heard.bench[0].split(" ")[0], native(["bench", "--depth", "12"]).trim().split("\n").at(-1).split(" ")[0]);
  for (const [game, lines] of Object.entries(heard.searches)) {
    const input = `uci\nsetoption name Seed value 1\nsetoption name Game value ${game}\ngo depth 5\n`;
    const wanted = native([], { input, env: { DAMIER_HOME: project } }).split("uciok\n")[1].trim().split("\n");
    assert.deepEqual(untimed(lines), untimed(wanted), game);
  }
  assert.deepEqual(moves(heard.duringSearch), []);
  assert.match(heard.stopped.slice(-2).join("\n"), /^bestmove \d\d-\d\d\nresponse W:W31/);
  assert.equal(moves(heard.twoStopped).length, 2);
  assert.equal(moves(heard.pondered).length, 1);
  assert.match(heard.refusal.at(-1), /^info string error: .*32-23/);
  assert.match(heard.hub[0], /^id name=Damier/);
  assert.match(heard.hubStopped.at(-1), /^done move=\d\d-\d\d/);
  const fetched = new Set(paths.filter((path) => path.includes("/data/")).map((path) => path.match(/(\w+)\.\w+$/)[1]));
  assert.deepEqual([...fetched].sort(), ["english", "gomoku", "international", "russian"]);
}

inBrowser("the worker searches as the native program does, and hears stop, in Chromium", ({ open }) => checkConversation(() => open(host.url)));

test("and in Firefox", async (t) => {
  const profile = join(project, "firefox");
  mkdirSync(profile);
  // It then reaches nothing but the numeric address that it is given.
  const settings = { "network.dns.disabled": true, "network.trr.mode": 5, "network.proxy.type": 0, "network.connectivity-service.enabled": false };
  writeFileSync(join(profile, "user.js"), Object.entries(settings).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
  await checkConversation(() => {
    const firefox = spawn("firefox-esr", ["--headless", "--no-remote", "--profile", profile, host.url], { stdio: "ignore", env: { ...process.env, HOME: profile } });
    t.after(() => firefox.kill() && once(firefox, "exit"));
  });
});

inBrowser("data that cannot be fetched is an error, and is tried again", async ({ open }) => {
  const { page } = await open(`${host.url}empty.html`);
  const ask = (line, last) => page.evaluate(async ([folder, line, last]) => {
    window.engine ??= (await import(`./${folder}/index.js`)).startEngine(`${folder}/damier.js`);
    return window.engine.ask(line, last);
  }, [INSTALLED, line, last]);
  const weights = join(project, INSTALLED, "data/weights/frisian.weights");
  renameSync(weights, `${weights}.away`);
  assert.match((await ask("setoption name Game value frisian\ngo depth 3", "bestmove")).join("\n"), /error: .*frisian.weights.*404[^]*bestmove 0000/);
  renameSync(`${weights}.away`, weights);
  assert.match((await ask("go depth 3", "bestmove")).at(-1), /bestmove \d\d-\d\d/);
  assert.match((await ask("setoption name EvalFile value a.weights\nisready", "readyok"))[0], /^info string error: .*EvalFile/);
  assert.match((await ask("go infinite\nquit", "bestmove")).at(-1), /bestmove \d\d-\d\d/);
});

inBrowser("a worker that cannot load says so", async ({ open }) => {
  const { page } = await open(`${host.url}empty.html`);
  cpSync(join(project, INSTALLED, "damier.js"), join(project, "alone.js"));
  const heard = await page.evaluate(() => new Promise((resolve) => {
    const [worker, lines] = [new Worker("alone.js"), []];
    worker.onmessage = ({ data }) => lines.push(data);
    worker.onerror = (event) => (event.preventDefault(), setTimeout(resolve, 0, [...lines, event.message]));
    worker.postMessage("uci");
  }));
  assert.match(heard.join("\n"), /damier.wasm|WebAssembly|404/);
});

test("the package has types", () => {
  const check = (code) => {
    writeFileSync(join(project, "use.ts"), `import { startEngine } from "damier";\n${code}`);
    inProject(process.execPath, join(PACKAGE, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "use.ts");
  };
  check('export const lines: string[] = await startEngine("damier.js").ask("go", "bestmove");');
  assert.throws(() => check('startEngine("damier.js").send(1);'), ({ stdout }) => stdout.includes("TS2345"));
});
