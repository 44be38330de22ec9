// Collects the licence texts of what a build ships.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

/** The Rust crates of others that cargo links into `roots`, which are packages of `workspace`. */
export function linkedCrates(workspace, targets, roots) {
  const options = { cwd: join(ROOT, workspace), encoding: "utf8", maxBuffer: 1 << 26 };
  const cargo = (...words) => execFileSync("cargo", [...words.flat(), "--locked"], options);
  const each = (flag, values) => values.map((value) => `--${flag}=${value}`);
  const edges = ["--edges=normal,no-proc-macro", "--prefix=none"];
  const linked = `\n${cargo("tree", edges, each("target", targets), each("package", roots))}`;
  const metadata = cargo("metadata", "--format-version=1", each("filter-platform", targets));
  return JSON.parse(metadata)
    .packages.filter(
      ({ name, version, source }) => source && linked.includes(`\n${name} v${version}`),
    )
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** Those in some of the WebAssembly crates. */
export function crates(...roots) {
  return linkedCrates("bindings/wasm", ["wasm32-unknown-unknown"], roots);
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
          const text = readFileSync(join(folder, file.name), "utf8").replaceAll("\r", "").trim();
          if (firstUse.has(text)) return `${file.name}: as ${firstUse.get(text)}, above.`;
          firstUse.set(text, `${file.name} of ${name}`);
          return text;
        });
      return [`\n## ${version ? `${name} - ${version}` : name} (${license})`, ...texts, ""].join(
        "\n\n",
      );
    })
    .join("");
}
