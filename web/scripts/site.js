// Serves the built page and starts Chromium, for the tests, the benchmark and the screenshots.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

/** The bytes, with gzip, of all files, and of those that a first visit loads or keeps for offline use. */
export function downloadSizes() {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const bytes = (some) =>
    some.reduce(
      (sum, { parentPath, name }) => sum + gzipSync(readFileSync(join(parentPath, name))).length,
      0,
    );
  return {
    first: bytes(
      files.filter(({ name }) => !/(vision|blocks).*wasm|multi.*bin|licenses|icon-512/.test(name)),
    ),
    whole: bytes(files),
  };
}

/** The page must not depend on standing at the root of its host. */
const FOLDER = "/some/folder/";

/** A plain static host on a free port. */
export async function serve(folder = DIST) {
  // With `dev`, it looks for each file anew, so a test can deploy another version.
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(FOLDER)) return response.writeHead(404).end();
    request.url = request.url.slice(FOLDER.length - 1);
    return files(request, response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** The file of the first of some programs that is installed. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((file) => existsSync(file));
}

export const launchOptions = {
  // The headless shell comes first, since it starts a tab with less work.
  executablePath:
    process.env.CHROMIUM ??
    onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-gpu", "--disable-quic"],
};

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
