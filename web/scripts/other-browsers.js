// Runs the page's main flows in Debian's Firefox and WebKit, which Playwright's tests cannot drive.
// An argument keeps only that browser. WebKit needs a display, such as `xvfb-run` gives.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { drawBoard } from "../tests/pictures.js";
import { onPath, serve } from "./site.js";

const patiently = expect.configure({ timeout: 60_000 });

/** Each browser gives a tab with `goto`, `reload`, `evaluate`, `type`, `drag` and `close`. */
const BROWSERS = {
  async firefox() {
    const executablePath = onPath("firefox-esr", "firefox");
    const browser = await puppeteer.launch({ browser: "firefox", executablePath });
    const page = await browser.newPage();
    await page.setViewport({ width: 1120, height: 900 });
    return {
      goto: (url) => page.goto("about:blank").then(() => page.goto(url)),
      reload: () => page.reload(),
      evaluate: (script, given) => page.evaluate(script, given),
      type: (text) => page.keyboard.type(text),
      async drag(from, to) {
        await page.mouse.move(from.x, from.y);
        await page.mouse.down();
        await page.mouse.move(to.x, to.y);
        await page.mouse.up();
      },
      close: () => browser.close(),
    };
  },

  async webkit() {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
    process.on("exit", () => driver.kill());
    let address = `http://127.0.0.1:${port}/session`;
    const send = async (path, body, method = "POST") => {
      const response = await fetch(address + path, { method, body: JSON.stringify(body) });
      const { value } = await response.json();
      if (!response.ok) throw new Error(value.message || value.error);
      return value;
    };
    await patiently(() => fetch(address.replace("session", "status"))).toPass({ timeout: 60_000 });
    address += `/${(await send("", { capabilities: {} })).sessionId}`;
    await send("/window/rect", { width: 1120, height: 900 });
    const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
    const moveTo = ({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
    const stroke = (value) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return {
      goto: (url) => send("/url", { url }),
      reload: () => send("/refresh", {}),
      evaluate: (script, given = null) =>
        send("/execute/sync", { script: `return (${script})(arguments[0])`, args: [given] }),
      type: (text) => act("key", [...text].flatMap(stroke)),
      drag: (from, to) =>
        act("pointer", [
          moveTo(from),
          { type: "pointerDown", button: 0 },
          moveTo(to),
          { type: "pointerUp", button: 0 },
        ]),
      close: () => send("", undefined, "DELETE").finally(() => driver.kill()),
    };
  },
};

function sees(tab, text) {
  return patiently.poll(() => tab.evaluate(() => document.body.textContent)).toContain(text);
}

/** The middle of the enabled control whose name is `name`, or begins with it and a comma. */
async function find(tab, name) {
  const look = (name) => {
    const control = [...document.querySelectorAll("button:not([aria-disabled=true]), label")].find(
      (it) => (it.getAttribute("aria-label") ?? it.textContent).split(",")[0] === name,
    );
    control?.scrollIntoView({ block: "nearest" });
    const box = control?.getBoundingClientRect();
    return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2, side: box.width } : null;
  };
  await patiently.poll(() => tab.evaluate(look, name), { message: name }).not.toBeNull();
  return tab.evaluate(look, name);
}

async function press(tab, ...names) {
  for (const name of names) {
    const place = await find(tab, name);
    await tab.drag(place, place);
  }
}

const FLOWS = {
  async "type a board, solve it, and reload"(tab, url) {
    await tab.goto(`${url}#v=1&board=1,2,3/4,5,6/7,8,0`);
    await press(tab, "Clear");
    await tab.type("867254301");
    await press(tab, "Solve it");
    await sees(tab, "31 movesProven optimal");
    await press(tab, "Next move");
    await tab.reload();
    await sees(tab, "30 moves to goProven optimal");
  },
  async "stop a long search"(tab, url) {
    const tiles = Array.from({ length: 49 }, (_, cell) => 48 - cell);
    await tab.goto(`${url}#v=1&board=7x7:${tiles}`);
    await sees(tab, "When the board matches");
    await press(tab, "Solve it");
    await sees(tab, "is a draft");
    await press(tab, "Stop");
    await sees(tab, "Not proven");
  },
  async "follow a lesson"(tab, url) {
    await tab.goto(`${url}#v=1&board=4,1,3/7,0,6/5,2,8`);
    await sees(tab, "When the board matches");
    await press(tab, "Learn");
    await sees(tab, "Walk tile 1 home");
    await press(tab, "Show me");
    await sees(tab, "1 of 8 finished");
  },
  async "drag a car"(tab, url) {
    await tab.goto(`${url}#v=1&board=ooBoooooBoCoAABoCoooooCoDDoooooooooo`);
    await sees(tab, "When the layout matches");
    await press(tab, "Play");
    await sees(tab, "3 moves to goProven optimal");
    const car = await find(tab, "B");
    await tab.drag(car, { x: car.x, y: car.y + 3.2 * car.side });
    await sees(tab, "2 moves to goProven optimal");
  },
  async "read a picture"(tab) {
    const picture = await drawBoard(tab, "1,0,3/4,2,5/7,8,6");
    await tab.evaluate(
      (bytes) => {
        const files = new DataTransfer();
        files.items.add(new File([Uint8Array.from(bytes)], "shot.png", { type: "image/png" }));
        dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: files }));
      },
      [...picture],
    );
    await sees(tab, "A 3x3 board was read");
    await press(tab, "Solve it");
    await sees(tab, "3 movesProven optimal");
  },
};

const site = await serve();
for (const [browser, launch] of Object.entries(BROWSERS)) {
  if (!browser.includes(process.argv[2] ?? "")) continue;
  const tab = await launch();
  try {
    for (const [name, flow] of Object.entries(FLOWS)) {
      await flow(tab, site.url);
      console.log(`ok: ${browser}: ${name}`);
    }
  } finally {
    await tab.close();
  }
}
site.close();
