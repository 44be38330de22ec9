// Starts the page: loads the library, reads the link, and draws.

import { render } from "preact";
import { loadLibrary } from "./engine/library";
import { followAddress } from "./state/address";
import { startSolver } from "./state/search";
import { App } from "./ui/App";
import { onPaste } from "./ui/dialogs";
import { onKeyDown } from "./ui/keys";

const root = document.getElementById("app") ?? document.body;

loadLibrary().then(
  (module) => {
    startSolver(module);
    followAddress();
    render(<App />, root);
    addEventListener("keydown", onKeyDown);
    addEventListener("paste", onPaste);
  },
  (error: unknown) =>
    render(
      <p class="fatal" role="alert">
        The solver could not be loaded. Reload the page, or try a newer browser. ({String(error)})
      </p>,
      root,
    ),
);
