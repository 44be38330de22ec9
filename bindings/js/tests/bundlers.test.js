// The package's tarball in a browser, through bundlers that are installed for the test. It needs the
// package to be built, and Chromium on the path or in the variable CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";

const TOOLS = ["vite@7", "webpack@5", "playwright-core@1"];
const GAME = `
  import { distance } from "slidewise";
  globalThis.distance = distance;`;

const project = mkdtempSync(join(tmpdir(), "slidewise-game-"));
const require = createRequire(join(project, "package.json"));
const run = (program, ...words) => execFileSync(program, words, { cwd: project }).toString().trim();
const write = (name, text) => writeFileSync(join(project, name), text);
let [browser, vite] = [];

before(async () => {
  write("package.json", '{ "type": "module" }');
  write("game.js", GAME);
  write("index.html", '<script type="module" src="./game.js"></script>');
  write("vite.js", 'export * from "vite";');
  run("npm", "install", "-s", run("npm", "pack", "-s", join(import.meta.dirname, "..")), ...TOOLS);
  vite = await import(join(project, "vite.js"));
  const executablePath = process.env.CHROMIUM ?? run("sh", "-c", "command -v chromium");
  browser = await require("playwright-core").chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

/** Solves an ordinary board, and only then may the page fetch a second module, for a Klotski. */
async function play(server) {
  const [page, modules] = [await browser.newPage(), new Set()];
  page.on("request", (request) => /\.wasm(\?|$)/.test(request.url()) && modules.add(request.url()));
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction("globalThis.distance");
    assert.equal(await page.evaluate('distance("1 0 3/4 2 5/7 8 6")'), 3);
    assert.equal(modules.size, 1);
    assert.equal(await page.evaluate('distance("B A A C/B A A C/D F F E/D G H E/I . . J")'), 81);
    assert.equal(modules.size, 2);
  } finally {
    await page.close();
    await server.close();
  }
}

const local = { host: "127.0.0.1", port: 0 };
const config = { root: project, logLevel: "error", server: local, preview: local };

test("Vite's development server", async () => {
  await play(await (await vite.createServer(config)).listen());
});

test("Vite's build", async () => {
  await vite.build(config);
  await play(await vite.preview(config));
});

test("webpack", async () => {
  const output = { path: join(project, "packed"), filename: "game.js" };
  const build = {
    mode: "development",
    devtool: false,
    context: project,
    entry: "./game.js",
    output,
  };
  const { errors, warnings } = (await promisify(require("webpack"))(build)).toJson();
  assert.deepEqual([...errors, ...warnings], []);
  write(
    "packed/index.html",
    readFileSync(join(project, "index.html"), "utf8").replace(' type="module"', ""),
  );
  await play(await vite.preview({ ...config, build: { outDir: "packed" } }));
});
