// Puts the licence texts into the package. They are copies, since npm packs no symbolic links.

import { copyFileSync, writeFileSync } from "node:fs";
import { crates, notices } from "./licences.js";

for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${name}`, name);
const heading = "# The Rust crates in the WebAssembly module\n";
writeFileSync("LICENSE-CRATES", heading + notices(crates("slidewise-wasm")));
