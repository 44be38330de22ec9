// A Vite plugin. Vite lists the licences of the JavaScript that it bundles; this adds all else that
// the page ships: the font, the service worker's library, and the Rust crates in its WebAssembly.

import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crates, notices } from "../../bindings/js/scripts/licences.js";

const PACKAGES = ["@fontsource-variable/figtree", "workbox-core"];

function npmPackage(name) {
  const folder = join(import.meta.dirname, "../node_modules", name);
  return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
}

export function otherLicences(fileName) {
  return {
    name: "other-licences",
    writeBundle({ dir }) {
      const works = [
        ...PACKAGES.map(npmPackage),
        ...crates("slidewise-wasm", "slidewise-vision-wasm"),
      ];
      appendFileSync(join(dir, fileName), notices(works));
    },
  };
}
