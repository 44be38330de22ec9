// The package's entry in Node, where a flag in shared memory is the token that stops a search.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { useHost } from "./modules.js";

export * from "./index.js";

useHost({
  read: (file) => readFile(file),

  spawn(compiled, hear) {
    // Some of the program's own flags, such as --input-type, would keep the worker from starting.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", hear);
    worker.on("error", (error) => hear({ kind: "failed", reason: String(error) }));
    worker.postMessage(compiled);
    const token = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    return {
      start(job) {
        Atomics.store(token, 0, 0);
        worker.ref();
        worker.postMessage({ job, token });
      },
      stop() {
        Atomics.store(token, 0, 1);
        // A worker with nothing to do must not keep the program from ending.
        worker.unref();
      },
      terminate: () => void worker.removeAllListeners().terminate(),
    };
  },
});
