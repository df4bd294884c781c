// Serves a folder on the loopback address, compressed, as a static host would: serve.js [PORT]

import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

export const SITE = join(import.meta.dirname, "../dist/site");

/** @type {Record<string, string>} The other files are compressed already. */
const TYPES = {
  ".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
  ".json": "application/json", ".svg": "image/svg+xml", ".wasm": "application/wasm",
};

/** @type {Map<string, Promise<Buffer>>} */
const compressed = new Map();

/**
 * @param {string} folder
 * @param {import("node:http").IncomingMessage} request
 * @returns {Promise<{status: number, headers?: Record<string, string>, body?: Buffer}>}
 */
async function answer(folder, request) {
  const path = decodeURIComponent(new URL(request.url ?? "/", "http://127.0.0.1").pathname);
  const file = join(folder, normalize(path), path.endsWith("/") ? "index.html" : "");
  const { size, mtimeMs } = await stat(file);
  const type = TYPES[extname(file)];
  const headers = { "content-type": type ?? "application/octet-stream", "cache-control": "no-cache", etag: `W/"${size}-${mtimeMs}"` };
  if (request.headers["if-none-match"] === headers.etag) return { status: 304, headers };
  const body = await readFile(file);
  if (!type || !request.headers["accept-encoding"]?.includes("br")) return { status: 200, headers, body };
  const key = file + headers.etag;
  if (!compressed.has(key)) compressed.set(key, promisify(brotliCompress)(body, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
  return { status: 200, headers: { ...headers, "content-encoding": "br" }, body: await compressed.get(key) };
}

/**
 * @param {string} folder
 * @param {number} port 0 takes a free one.
 * @returns {Promise<{url: string, sent: {path: string, bytes: number}[], close: () => void}>}
 */
export async function serve(folder, port = 0) {
  /** @type {{path: string, bytes: number}[]} */
  const sent = [];
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await answer(folder, request).catch(() => ({ status: 404, headers: {}, body: undefined }));
    sent.push({ path: request.url ?? "", bytes: body?.length ?? 0 });
    response.writeHead(status, headers).end(body);
  });
  await new Promise((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", () => resolve(undefined)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, sent, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === import.meta.filename) {
  try {
    console.log(`Damier is at ${(await serve(SITE, Number(process.argv[2] ?? 8000))).url} until you press Ctrl-C`);
  } catch (error) {
    console.error(`cannot serve the site: ${error}. Give another port.`);
    process.exitCode = 1;
  }
}
