// Starts the page: loads the library, returns to where the person was, and draws.

import { render } from "preact";
import { load } from "slidewise/unstable-page";
import { loadBlocks } from "./engine/layouts";
import { loadVision } from "./engine/vision";
import { followAddress } from "./state/address";
import { keepReading } from "./state/photo";
import { keepSearching } from "./state/search";
import { keepSaving, restore } from "./state/storage";
import { App } from "./ui/App";
import { listenForPuzzles } from "./ui/dialogs";
import { listenForKeys } from "./ui/keys";

const root = document.getElementById("app") ?? document.body;

/** The service worker keeps the page's files. An installed app also gets those that load on demand. */
function prepareForOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  // Where the browser refuses, the page works as before, with a connection.
  navigator.serviceWorker.register("sw.js").catch(() => {});
  const fetchAll = (): void => void Promise.allSettled([loadVision(), loadBlocks()]);
  addEventListener("appinstalled", fetchAll);
  if (matchMedia("(display-mode: standalone)").matches)
    void navigator.serviceWorker.ready.then(fetchAll);
}

load().then(
  async () => {
    await restore();
    keepSearching();
    keepReading();
    followAddress();
    keepSaving();
    render(<App />, root);
    listenForKeys();
    listenForPuzzles();
    prepareForOffline();
  },
  (error: unknown) =>
    render(
      <p class="fatal" role="alert">
        The solver could not be loaded. Reload the page, or try a newer browser. ({String(error)})
      </p>,
      root,
    ),
);
