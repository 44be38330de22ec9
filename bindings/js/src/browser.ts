// The host in a browser. Most pages have no shared memory, but a busy worker can still see whether a
// blob's address has been revoked. So that address is the token that stops a search.

import type { Host, News } from "./protocol.js";

export const browser: Host = {
  async read(file) {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${file}`);
    if (response.headers.get("Content-Type")?.startsWith("text/html")) {
      const cure = 'copy the package\'s folder "wasm", or keep "slidewise" out of pre-bundling';
      throw new Error(`the server answered with a page for ${file}; let the bundler ${cure}`);
    }
    // Streaming would need the server to know WebAssembly's media type.
    return response.arrayBuffer();
  },

  spawn(compiled, hear) {
    // Bundlers find the worker by this exact form.
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<News>) => hear(data);
    worker.onerror = () => hear({ kind: "failed", reason: "the solver could not be started" });
    worker.postMessage(compiled);
    let token = "";
    return {
      start(job) {
        token = URL.createObjectURL(new Blob());
        worker.postMessage({ job, token });
      },
      stop: () => URL.revokeObjectURL(token),
      terminate() {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
      },
    };
  },
};
