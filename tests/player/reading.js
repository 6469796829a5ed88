// What a page shows, now or soon.
const assert = require("node:assert/strict");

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

module.exports = { isShown, textsOf, until, untilReady, untilStep, untilText, viewOf };
