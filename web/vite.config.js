import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { smallerFont } from "./scripts/font.js";
import { otherLicences } from "./scripts/licences.js";

const LICENCES = "licenses.txt";

// The browser itself then enforces that nothing leaves the page and that no text runs as code.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' blob:",
  "connect-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const contentSecurityPolicy = {
  name: "content-security-policy",
  // The development server injects styles, which the policy forbids.
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
  ],
};

const installable = VitePWA({
  injectRegister: false,
  includeManifestIcons: false,
  manifest: {
    name: "slidewise",
    short_name: "slidewise",
    description: "Solves any sliding-tile puzzle, move by move.",
    theme_color: "#f6f4ef",
    background_color: "#f6f4ef",
    icons: [192, 512].map((side) => ({
      src: `icon-${side}.png`,
      sizes: `${side}x${side}`,
      type: "image/png",
      purpose: "any maskable",
    })),
  },
  workbox: {
    clientsClaim: true,
    skipWaiting: true,
    importScripts: ["reload-tabs.js"],
    inlineWorkboxRuntime: true,
    // Another page in the same folder is not this one.
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
    globPatterns: ["**/*.{html,css,js,wasm,woff2,svg}"],
    // The reader of pictures, the engine for blocks and the weights for pushes are kept from their first use on.
    globIgnores: ["**/*vision*.wasm", "**/blocks_bg*.wasm", "reload-tabs.js"],
    runtimeCaching: Object.entries({
      vision: /vision.*\.wasm$/,
      blocks: /blocks_bg.*\.wasm$/,
      weights: /multi.*\.bin$/,
    }).map(([name, urlPattern]) => ({
      urlPattern,
      handler: "CacheFirst",
      options: { cacheName: `slidewise-${name}`, expiration: { maxEntries: 1 } },
    })),
  },
});

export default defineConfig({
  // Relative addresses work under any path.
  base: "./",
  plugins: [contentSecurityPolicy, smallerFont, otherLicences(LICENCES), installable],
  build: { assetsInlineLimit: 0, license: { fileName: LICENCES } },
  server: { fs: { allow: [".", "../bindings/js", "../bindings/wasm/pkg"] } },
  worker: { format: "es" },
});
