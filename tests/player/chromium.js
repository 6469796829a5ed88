// Starts the Chromium that is on the PATH.
const { execFileSync } = require("node:child_process");
const { chromium } = require("playwright-core");

exports.launch = () =>
    chromium.launch({
        executablePath: execFileSync("sh", ["-c", "command -v chromium"], {
            encoding: "utf8",
        }).trim(),
        chromiumSandbox: process.getuid() !== 0,
        // The window's own menus would take seconds to prepare.
        args: [
            "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
            "--disable-gpu",
            "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ],
    });
