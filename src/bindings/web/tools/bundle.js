// Makes dist/ from the sources and the WebAssembly in generated/. `build.sh` runs it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const ROOT = "../../..";
const DATA_FOLDERS = ["weights", "books", "tables"];
const LICENCES = ["LICENSE-MIT", "LICENSE-APACHE"];

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 */
function bundle(entry, options) {
  const target = ["chrome111", "firefox121", "safari16.4"];
  const built = buildSync({ entryPoints: [entry], bundle: true, minify: true, target, charset: "utf8", ...options, write: false });
  return built.outputFiles[0].text;
}

/**
 * The page, with its policy and with what stands in for the marks in `site/index.html`.
 * @param {Record<"policy" | "head" | "body", string>} parts
 */
function page({ policy, head, body }) {
  /** @type {Record<string, string>} */
  const parts = { policy: `default-src 'none'; base-uri 'none'; form-action 'none'; ${policy}`, head, body };
  return readFileSync("site/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}

/** @param {string} text */
const allowance = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

process.chdir(`${import.meta.dirname}/..`);
rmSync("dist", { recursive: true, force: true });

const data = DATA_FOLDERS.flatMap((folder) => readdirSync(`${ROOT}/src/assets/${folder}`).map((file) => `data/${folder}/${file}`));
for (const file of data) cpSync(file.replace("data", `${ROOT}/src/assets`), `dist/engine/${file}`);
for (const file of LICENCES) cpSync(`${ROOT}/${file}`, `dist/engine/${file}`);
cpSync("generated/LICENSE-THIRD-PARTY", "dist/engine/LICENSE-THIRD-PARTY");
cpSync("generated/damier_bg.wasm", "dist/engine/damier.wasm");
writeFileSync("dist/engine/damier.js", bundle("worker/damier.ts"));

// The site holds the engine too, so that a page beside it can start `damier.js`.
cpSync("dist/engine", "dist/site", { recursive: true });
const [script, style, icon] = [bundle("site/main.ts"), bundle("site/style/index.css"), readFileSync("site/icon.svg")];
const files = {
  "index.html": page({
    policy: "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self' blob:; img-src 'self' blob:; manifest-src 'self'",
    head: '<link rel="icon" href="icon.svg"><link rel="manifest" href="manifest.json"><link rel="stylesheet" href="site.css">',
    body: '<script src="site.js"></script>',
  }),
  "site.js": script,
  "site.css": style,
  "worker.js": bundle("worker/site.ts"),
  "icon.svg": icon,
  "manifest.json": readFileSync("site/manifest.json"),
};
for (const [name, content] of Object.entries(files)) writeFileSync(`dist/site/${name}`, content);

const rest = data.filter((file) => !file.includes("/international.") || file.includes("/tables/"));
const first = [...Object.keys(files), "damier.wasm", ...data.filter((file) => !rest.includes(file))];
const hash = [...first, ...rest].reduce((hash, file) => hash.update(readFileSync(`dist/site/${file}`)), createHash("sha256"));
const define = { BUILD: JSON.stringify({ hash: hash.digest("hex"), first, rest }) };
writeFileSync("dist/site/offline.js", bundle("worker/offline.ts", { define }));

/** @type {(name: string, content: Buffer) => string} */
const inline = (name, content) => `<script type="application/octet-stream" id="${name}">${content.toString("base64")}</script>\n`;
const frame = bundle("site/frame.ts");
const inlined = ["worker.js", "damier.wasm", ...data].map((file) => inline(file, readFileSync(`dist/site/${file}`)));
inlined.push(inline("frame.js", Buffer.from(frame)));
writeFileSync("dist/damier.html", page({
  policy: `script-src ${allowance(script)} ${allowance(frame)} 'wasm-unsafe-eval'; style-src ${allowance(style)}; worker-src blob:; connect-src blob: data:; img-src blob: data:`,
  head: `<link rel="icon" href="data:image/svg+xml;base64,${icon.toString("base64")}"><style>${style}</style>`,
  body: `${inlined.join("")}<script>${script}</script>`,
}));

const compiler = ["node_modules/typescript/bin/tsc", "--ignoreConfig", "--declaration", "--target", "es2022", "--outDir", "dist/engine"];
execFileSync(process.execPath, [...compiler, "package/index.ts"], { stdio: "inherit" });
console.error(`Built ${process.cwd()}/dist: site/, damier.html and engine/`);
