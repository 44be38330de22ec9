// The parts of the page that are downloaded on first use.

export class DownloadError extends Error {}

/**
 * Looks for a newer version of the page, whose files have other names. If there is one, its
 * service worker reloads this tab (see public/reload-tabs.js), and the promise never settles.
 */
async function lookForUpdate(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update();
  const newer = registration?.active && (registration.installing ?? registration.waiting);
  if (!newer) return;
  await new Promise<void>((failed) => {
    newer.addEventListener("statechange", () => newer.state === "redundant" && failed());
  });
}

/** Runs `load`. If that fails, the error names `what` could not be downloaded. */
export async function download<Part>(what: string, load: () => Promise<Part>): Promise<Part> {
  try {
    return await load();
  } catch (cause) {
    // Without a connection this fails too, which the message covers.
    await lookForUpdate().catch(() => {});
    throw new DownloadError(
      `${what} could not be downloaded. Check the connection, or reload the page`,
      { cause },
    );
  }
}
