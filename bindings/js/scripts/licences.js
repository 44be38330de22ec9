// Collects the licence texts of what a build ships, for the package and for the page.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

function cargo(...words) {
  const options = {
    cwd: join(import.meta.dirname, "../../wasm"),
    encoding: "utf8",
    maxBuffer: 1 << 26,
  };
  return execFileSync("cargo", [...words, "--locked"], options);
}

/** The Rust crates of others that are linked into some of the WebAssembly crates. */
export function crates(...roots) {
  const target = "wasm32-unknown-unknown";
  const linked = cargo(
    "tree",
    "--target",
    target,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
    ...roots.map((root) => `--package=${root}`),
  );
  const { packages } = JSON.parse(
    cargo("metadata", "--format-version=1", "--filter-platform", target),
  );
  return packages
    .filter(
      ({ name, version, source }) => source && `\n${linked}`.includes(`\n${name} v${version}`),
    )
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** Each text is given once, and named where it comes again. */
export function notices(works) {
  const firstUse = new Map();
  return works
    .map(({ name, version, license, folder }) => {
      const texts = readdirSync(folder, { withFileTypes: true })
        .filter(
          (file) => file.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(file.name),
        )
        .map((file) => {
          const text = readFileSync(join(folder, file.name), "utf8").trim();
          if (firstUse.has(text)) return `${file.name}: as ${firstUse.get(text)}, above.`;
          firstUse.set(text, `${file.name} of ${name}`);
          return text;
        });
      return [`\n## ${name} - ${version} (${license})`, ...texts, ""].join("\n\n");
    })
    .join("");
}
