// Lets a worker that is busy in WebAssembly notice that the page has revoked a blob's address.
//
// The library reads the clock about every millisecond, and that is the only JavaScript that a search
// is sure to run. So the check goes there.

/** A check takes about a millisecond. */
const CHECK_EVERY_MS = 100;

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

const now = performance.now.bind(performance);

/** Where a worker can read no blob at all, a failure says nothing about a lease. */
let canReadBlobs: boolean | undefined;

/** Calls `onRevoked` once, soon after `url` is revoked. It ends any earlier watch. */
export function watchLease(url: string, onRevoked: () => void): void {
  let due = now() + CHECK_EVERY_MS;
  performance.now = () => {
    if (now() >= due) {
      canReadBlobs ??= exists(URL.createObjectURL(new Blob()));
      const revoked = canReadBlobs && !exists(url);
      due = revoked ? Infinity : now() + CHECK_EVERY_MS;
      if (revoked) onRevoked();
    }
    return now();
  };
}
