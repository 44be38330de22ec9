// Writes the repository's LICENSE-THIRD-PARTY, which goes into the wheels and the release archives.
// It is committed, since pip builds a wheel without Node. Run this when a dependency is added.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { linkedCrates, notices, ROOT } from "./licences.js";

const TARGETS = [
  "aarch64-apple-darwin",
  "aarch64-unknown-linux-musl",
  "x86_64-apple-darwin",
  "x86_64-pc-windows-msvc",
  "x86_64-unknown-linux-gnu",
  "x86_64-unknown-linux-musl",
];

/** The crate noto-sans-mono-bitmap holds this font's glyphs, but not its licence. */
const FONT = {
  name: "The font Noto Sans Mono",
  license: "OFL-1.1",
  folder: join(import.meta.dirname, "noto-sans-mono"),
};

const linked = [
  ...linkedCrates("bindings/python", TARGETS, ["slidewise-python"]),
  ...linkedCrates("bindings/c", TARGETS, ["slidewise-c"]),
  ...linkedCrates(".", TARGETS, ["slidewise-cli", "slidewise-recheck"]),
];
// Without versions, an update changes the file only if it changes a licence.
const byName = new Map(
  linked.map(({ name, license, folder }) => [name, { name, license, folder }]),
);
const works = [...byName.keys()].sort().map((name) => byName.get(name));
const heading = "# The works of others in slidewise's command, Python package and C libraries\n";
writeFileSync(join(ROOT, "LICENSE-THIRD-PARTY"), heading + notices([FONT, ...works]));
