import { defineConfig } from "vite";

// The browser itself then enforces that nothing leaves the page and that no text runs as code.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' blob:",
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

export default defineConfig({
  // Relative addresses work under any path.
  base: "./",
  plugins: [contentSecurityPolicy],
  build: { assetsInlineLimit: 0, license: { fileName: "licenses.txt" } },
  server: { fs: { allow: [".", "../bindings/wasm/pkg"] } },
  worker: { format: "es" },
});
