// A Vite plugin. Vite lists the licences of the JavaScript that it bundles; this adds all else that
// the page ships: the font, the service worker's library, and the Rust crates in its WebAssembly.

import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const WEB = join(import.meta.dirname, "..");
const PACKAGES = ["@fontsource-variable/figtree", "workbox-core"];

function cargo(...words) {
  const options = { cwd: join(WEB, "../bindings/wasm"), encoding: "utf8", maxBuffer: 1 << 26 };
  return execFileSync("cargo", [...words, "--locked"], options);
}

function crates() {
  const target = "wasm32-unknown-unknown";
  const linked = cargo("tree", "--target", target, "--edges=normal,no-proc-macro", "--prefix=none");
  const { packages } = JSON.parse(
    cargo("metadata", "--format-version=1", "--filter-platform", target),
  );
  return packages
    .filter(
      ({ name, version, source }) => source && `\n${linked}`.includes(`\n${name} v${version}`),
    )
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function npmPackage(name) {
  const folder = join(WEB, "node_modules", name);
  return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
}

/** Each text is given once, and named where it comes again. */
function notices(works) {
  const firstUse = new Map();
  return works.map(({ name, version, license, folder }) => {
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((file) => file.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(file.name))
      .map((file) => {
        const text = readFileSync(join(folder, file.name), "utf8").trim();
        if (firstUse.has(text)) return `${file.name}: as ${firstUse.get(text)}, above.`;
        firstUse.set(text, `${file.name} of ${name}`);
        return text;
      });
    return [`\n## ${name} - ${version} (${license})`, ...texts, ""].join("\n\n");
  });
}

export function otherLicences(fileName) {
  return {
    name: "other-licences",
    writeBundle({ dir }) {
      appendFileSync(
        join(dir, fileName),
        notices([...PACKAGES.map(npmPackage), ...crates()]).join(""),
      );
    },
  };
}
