// Making pages and using them. A console message, an error or a request fails the running test.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const nodeTest = require("node:test");
const { pathToFileURL } = require("node:url");
const { launch } = require("./chromium.js");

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

/** Waits until a function of the document gives the wanted value. */
async function until(frame, read, wanted, argument) {
    const deadline = Date.now() + 20000;
    for (;;) {
        const value = await frame.evaluate(read, argument);
        if (value === wanted || Date.now() > deadline) return assert.equal(value, wanted);
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
}

const untilReady = (frame) => until(frame, () => document.body?.ariaBusy, null);

function untilText(frame, selector, text) {
    return until(
        frame,
        (selector) => document.querySelector(selector)?.textContent,
        text,
        selector,
    );
}

function untilStep(frame, step) {
    return until(frame, () => parseInt(document.getElementById("counter").textContent, 10), step);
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

/** Lets the clock run on until any step's motion is over. */
async function settle(page) {
    await page.clock.fastForward(5000);
}

/** The middle of what a selector finds, with this text if one is given. Negative counts go back. */
async function middleOf(frame, selector, text, nth = 0) {
    const find = ([selector, text, nth]) => {
        const found = [...document.querySelectorAll(selector)]
            .filter((element) => !text || element.textContent === text)
            .at(nth);
        const { x, y, width, height } = found.getBoundingClientRect();
        const point = [x + width / 2, y + height / 2];
        const isOnTop = found.closest("svg") || found.contains(document.elementFromPoint(...point));
        return isOnTop ? point : null;
    };
    const point = await frame.evaluate(find, [selector, text, nth]);
    assert.ok(point, `${selector} is covered or hidden`);
    return point;
}

async function click(page, selector, text, nth) {
    await page.mouse.click(...(await middleOf(page, selector, text, nth)));
}

async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

function textsOf(frame, selector) {
    const read = (selector) =>
        [...document.querySelectorAll(selector)].map((each) => each.textContent);
    return frame.evaluate(read, selector);
}

function isShown(frame, selector) {
    return frame.evaluate(
        (selector) => document.querySelector(selector).checkVisibility(),
        selector,
    );
}

/** The part of the picture that is in sight: x, y, width and height. */
async function viewOf(frame) {
    const box = await frame.evaluate(() =>
        document.getElementById("canvas").getAttribute("viewBox"),
    );
    return box.split(" ").map(Number);
}

module.exports = {
    click,
    isShown,
    isSlow,
    make,
    middleOf,
    open,
    press,
    REFERENCE,
    referencePage,
    scratch,
    settle,
    test,
    textsOf,
    until,
    untilReady,
    untilStep,
    untilText,
    viewOf,
};
