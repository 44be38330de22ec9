// The worker in a browser. A search stops when the blob's address that came with it is revoked.

import { serve } from "./serve.js";

function exists(url: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Where a worker can read no blob at all, a failure says nothing about a token. */
let canReadBlobs: boolean | undefined;

function isRevoked(token: string): boolean {
  canReadBlobs ??= exists(URL.createObjectURL(new Blob()));
  return canReadBlobs && !exists(token);
}

addEventListener("message", ({ data }) => serve(data, isRevoked, (news) => postMessage(news)));
