import config from "../../playwright.config.js";

// The tests write to one file, so they take turns.
export default { ...config, testDir: ".", testMatch: "upgrade.js", workers: 1 };
