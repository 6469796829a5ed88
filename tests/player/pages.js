// Making pages and opening them. A console message, an error or a request fails the running test.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const nodeTest = require("node:test");
const { pathToFileURL } = require("node:url");
const { launch } = require("./chromium.js");
const { untilReady } = require("./reading.js");

const PROJECT = path.resolve(__dirname, "../..");
const YACV = path.resolve(process.argv[2]);
const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "yacv-player-"));
const REFERENCE = ["grammars/expr-four.txt", "id + id * id / id - id"];
const DESKTOP = { width: 1280, height: 720 };

const isSlow = process.argv.includes("slow");
const scratch = (name) => path.join(SCRATCH, name);
const addressOf = (file) => pathToFileURL(file).href;

let browser;
let sharedPage;
let reference;
const complaints = [];

nodeTest.after(async () => {
    await browser?.close();
    fs.rmSync(SCRATCH, { recursive: true });
});

function test(name, body) {
    nodeTest.test(name, async () => {
        await body();
        assert.deepEqual(complaints.splice(0), []);
    });
}

/** Runs yacv in the project's folder, and returns the path of its output. */
function make(name, ...words) {
    const run = spawnSync(YACV, [...words, "-o", scratch(name)], {
        cwd: PROJECT,
        encoding: "utf8",
    });
    assert.equal(run.status, 0, run.stderr);
    return scratch(name);
}

function referencePage() {
    reference ??= make("reference.html", ...REFERENCE);
    return reference;
}

/** A page whose clock stands still until `page.clock.runFor()`. */
async function newPage(viewport) {
    browser = await launch();
    const page = await browser.newPage({
        viewport,
        permissions: ["clipboard-read", "clipboard-write"],
    });
    page.setDefaultTimeout(60000);
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => {
        const isOwnFile = request.isNavigationRequest() && request.url().startsWith("file:");
        if (!isOwnFile) complaints.push(`requested ${request.url()}`);
    });
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(1e8);
    return page;
}

let loads = 0;

/** Loads a file afresh into the page that tests share. */
async function open(file, { step, viewport = DESKTOP } = {}) {
    sharedPage ??= await newPage(viewport);
    await sharedPage.setViewportSize(viewport);
    await sharedPage.goto(`${addressOf(file)}?${loads++}${step ? `#step=${step}` : ""}`);
    await untilReady(sharedPage);
    return sharedPage;
}

module.exports = { isSlow, make, open, REFERENCE, referencePage, scratch, test };
