// Part of the service worker. A new version of the page takes over at once, and reloads the tabs of
// the old one, whose files the host no longer has. Each tab returns to its stored state.

let replacesAnother = false;

addEventListener("install", () => {
  replacesAnother = self.registration.active !== null;
});

addEventListener("activate", async () => {
  if (!replacesAnother) return;
  const { scope } = self.registration;
  for (const tab of await self.clients.matchAll({ type: "window" })) {
    // With its fragment, the address would not load the page again.
    const [address] = tab.url.split("#");
    if ([scope, `${scope}index.html`].includes(address.split("?")[0])) void tab.navigate(address);
  }
});
