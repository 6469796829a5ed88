// Using a page as a reader does.
const assert = require("node:assert/strict");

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

module.exports = { click, middleOf, press, settle };
