// The worker in Node. A search stops when the flag that came with it is set.

import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

const isSet = (token: Int32Array): boolean => Atomics.load(token, 0) !== 0;

parentPort?.on("message", (request) =>
  serve(request, isSet, (news) => parentPort?.postMessage(news)),
);
