// Photographs every state of the page into screenshots/, on each device, light and dark.
// An argument keeps only those that match it, such as `phone-lesson`.

import { chromium } from "@playwright/test";
import { drawBoard } from "../tests/pictures.js";
import { launchOptions, PHONE, serve } from "./site.js";

const DEVICES = {
  phone: PHONE,
  sideways: { ...PHONE, viewport: { width: 568, height: 320 } },
  desktop: { viewport: { width: 1120, height: 760 } },
};
const FIFTEEN = "#v=1&board=5,1,7,3/9,2,12,4/13,14,0,8/11,6,10,15";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function solve(page) {
  await press(page, "Solve it");
  await page.getByText("Proven optimal").waitFor();
}

async function chooseKind(page, kind) {
  await page.getByLabel(kind).check();
  await page.getByText("When the layout").waitFor();
}

async function scramble(page, width, height) {
  await page.getByLabel("Columns").selectOption(`${width}`);
  await page.getByLabel("Rows").selectOption(`${height}`);
  await press(page, "Scramble");
}

async function solveLarge(page, width, height, stop = true) {
  await scramble(page, width, height);
  await press(page, "Solve it");
  await page.getByText("is a draft").waitFor();
  if (stop) await press(page, "Stop");
}

async function photograph(page, options, awaited = ".pair .tray") {
  const buffer = await drawBoard(page, FIFTEEN.split("=").at(-1), options);
  await page
    .locator("[capture]")
    .setInputFiles({ name: "shot.png", mimeType: "image/png", buffer });
  await page.locator(awaited).waitFor();
}

async function reloadAfter(page, script) {
  await page.addInitScript(script);
  await page.reload();
  await page.getByRole("alert").waitFor();
}

const LANDSCAPE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40">
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#47a"/><stop offset="1" stop-color="#fc9"/>
  </linearGradient><path d="M0 0h60v40H0z" fill="url(#sky)"/><circle cx="36" cy="15" r="8" fill="#fe9"/>
  <path d="M0 40V30l20-16 16 17 9-7 15 10v6z" fill="#254"/></svg>`;

const STATES = {
  setup: async () => {},
  async typing(page) {
    await press(page, "Clear");
    await page.getByLabel("row 1, column 1").click();
    await page.keyboard.type("5 12 7 3 9 12 4 ");
  },
  async unsolvable(page) {
    await page.getByRole("button", { name: /^5,/ }).click();
    await page.getByRole("button", { name: /^2,/ }).click();
    await press(page, "Solve it");
  },
  async slip(page) {
    await STATES.unsolvable(page);
    await press(page, "Check the board");
  },
  photo: (page) => photograph(page),
  doubtful: (page) => photograph(page, { hidden: [2, 7] }),
  pieces: (page) => photograph(page, { pieces: true }),
  async reading(page) {
    // The reader never arrives.
    await page.route("**/*vision*.wasm", () => {});
    await photograph(page, {}, ".spin");
  },
  unread: (page) => photograph(page, { whole: true }, ".callout.bad"),
  unsaved: (page) =>
    reloadAfter(page, () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    }),
  damaged: (page) =>
    reloadAfter(page, () => {
      for (const store of [localStorage, sessionStorage]) store.setItem("slidewise", "{");
    }),
  async labels(page) {
    await press(page, "Label");
    await page.getByLabel("row 1, column 1").click();
    await page.keyboard.type("R A T E Y O U R ");
  },
  async ignoring(page) {
    await press(page, "Ignore");
    for (const name of [/^13,/, /^14,/, /^15,/]) await page.getByRole("button", { name }).click();
  },
  draft: (page) => solveLarge(page, 6, 6, false),
  async lesson(page) {
    await press(page, "Learn");
    for (let move = 0; move < 9; move++) await press(page, "Next move");
  },
  async drill(page) {
    await press(page, "Learn");
    await press(page, "End of a row");
  },
  klotski: (page) => chooseKind(page, "Klotski"),
  async "klotski-solution"(page) {
    await chooseKind(page, "Klotski");
    await solve(page);
    for (let move = 0; move < 9; move++) await press(page, "Next move");
  },
  "rush-hour": (page) => chooseKind(page, "Rush Hour"),
  async "rush-hour-play"(page) {
    await chooseKind(page, "Rush Hour");
    await STATES.hint(page);
  },
  walls: (page) => chooseKind(page, "Walls"),
  async blocks(page) {
    await press(page, "Paste");
    const record = {
      board: "A A B/. A C/D D C/. . .",
      goal: "? ? ?/? ? ?/? A A/? ? A",
      puzzle: "blocks",
    };
    await page.getByLabel("Board as text").fill(JSON.stringify(record));
    await press(page, "Use this board");
    await page.getByText("When the layout").waitFor();
  },
  async goal(page) {
    await page.getByLabel("My own").check();
    await page.getByRole("button", { name: /^6,/ }).click();
  },
  async paste(page) {
    await press(page, "Paste");
    await page.getByLabel("Board as text").fill("1 2 3\n4 5 8\n7 8 0");
    await press(page, "Use this board");
  },
  share: (page) => press(page, "Share"),
  link: (page) => page.goto(`${page.url()}/1,2`),
  async following(page) {
    await solve(page);
    for (let move = 0; move < 6; move++) await press(page, "Next move");
  },
  async pushes(page) {
    await solve(page);
    await page.getByLabel("One push").check();
    await page.getByText("Proven optimal").waitFor();
  },
  async solved(page) {
    await solve(page);
    await page.getByLabel("Moves made").press("End");
  },
  async hint(page) {
    await press(page, "Play");
    await page.getByText("Proven optimal").waitFor();
    await press(page, "Hint");
  },
  async picture(page) {
    const file = { name: "hills.svg", mimeType: "image/svg+xml", buffer: Buffer.from(LANDSCAPE) };
    await page.locator("[type=file]").last().setInputFiles(file);
    await page.getByLabel("Numbers").waitFor();
    await solve(page);
  },
  wide: (page) => solveLarge(page, 8, 3),
  largest: (page) => solveLarge(page, 20, 20),
};

const site = await serve();
const browser = await chromium.launch(launchOptions);
for (const [device, options] of Object.entries(DEVICES)) {
  for (const [state, reach] of Object.entries(STATES)) {
    if (!`${device}-${state}`.match(process.argv[2] ?? "")) continue;
    const settings = { reducedMotion: "reduce", deviceScaleFactor: 1.5, serviceWorkers: "block" };
    const page = await browser.newPage({ ...options, ...settings });
    await page.goto(site.url + FIFTEEN);
    await reach(page);
    await page.mouse.move(0, 0);
    await page.evaluate(() => scrollTo(0, 0));
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const path = `screenshots/${device}-${state}-${colorScheme}.png`;
      await page.screenshot({ path, fullPage: true, animations: "disabled" });
    }
    await page.close();
  }
}
await browser.close();
site.close();
