// The control bar, the keys, the outline and the quiz.
const assert = require("node:assert/strict");
const { click, middleOf, press, settle } = require("./acting.js");
const { open, referencePage, test } = require("./pages.js");
const { isShown, textsOf, until, untilStep, untilText } = require("./reading.js");

/** All that is drawn, whatever the order of the attributes. */
function drawing(page) {
    const describe = () =>
        [...document.getElementById("shapes").children]
            .map(
                (shape) =>
                    [...shape.attributes].map((each) => `${each.name}=${each.value}`).sort() +
                    shape.textContent,
            )
            .join("\n");
    return page.evaluate(describe);
}

const playLabel = () => document.getElementById("play").ariaLabel;

test("steps move both ways through the same frames", async () => {
    const page = await open(referencePage(), { step: 11 });
    const before = await drawing(page);
    await click(page, "#next");
    await untilStep(page, 12);
    await page.clock.fastForward(200);
    const quarter = await drawing(page);
    await settle(page);
    const after = await drawing(page);
    assert.equal(new Set([before, quarter, after]).size, 3);
    assert.deepEqual(await textsOf(page, "#caption[aria-live] > *"), [
        "Reduce by T → T * F",
        "State 13 with lookahead / says r4: pop the handle, then go from state 6 on T to state 11.",
    ]);

    await click(page, "#previous");
    await untilStep(page, 11);
    await page.clock.fastForward(600);
    assert.equal(await drawing(page), quarter);
    await settle(page);
    assert.equal(await drawing(page), before);

    await page.emulateMedia({ reducedMotion: "reduce" });
    await click(page, "#next");
    await untilStep(page, 12);
    assert.equal(await drawing(page), after);
    await page.emulateMedia({ reducedMotion: null });
});

test("it plays, pauses and rewinds at the chosen speed", async () => {
    const page = await open(referencePage(), { step: 20 });
    await page.selectOption("#speed", "2×");
    await click(page, "#play");
    await untilStep(page, 21);
    await until(page, playLabel, "Pause");
    await page.clock.fastForward(400);
    await page.clock.fastForward(1000);
    await untilStep(page, 21);
    await page.clock.fastForward(400);
    await untilStep(page, 22);
    await click(page, "#play");
    for (let i = 0; i < 3; i++) await settle(page);
    await untilStep(page, 22);

    await press(page, "k");
    await untilStep(page, 23);
    await settle(page);
    await until(page, playLabel, "Play");
    await click(page, "#rewind");
    await untilStep(page, 22);
    await settle(page);
    await settle(page);
    await untilStep(page, 21);
    await press(page, "j", ">", ">", "<");
    assert.deepEqual(await textsOf(page, "#speed :checked"), ["4×"]);
    await press(page, "End", "k");
    await untilStep(page, 0);
});

test("keys, clickers, the scrub bar and the address choose a step", async () => {
    const page = await open(referencePage(), { step: 999 });
    await untilStep(page, 23);
    const moves = {
        Home: 0,
        PageDown: 1,
        ArrowRight: 2,
        ArrowDown: 3,
        " ": 4,
        PageUp: 3,
        ArrowLeft: 2,
        ArrowUp: 1,
        End: 23,
    };
    for (const [key, step] of Object.entries(moves)) {
        await press(page, key);
        await untilStep(page, step);
    }
    const [x, y] = await middleOf(page, "#scrub");
    await page.mouse.move(x + 100, y);
    await page.mouse.down();
    await page.mouse.move(x - 8, y);
    await page.mouse.up();
    await untilStep(page, 11);
    await settle(page);
    await until(page, () => location.hash, "#step=11");
    await until(
        page,
        () => document.getElementById("scrub").ariaValueText,
        "Step 11: Reduce by F → id",
    );

    await page.evaluate(() => location.assign("#step=5"));
    await untilStep(page, 5);
    await click(page, "#counter");
    await untilText(page, "#notice", "Link copied");
    assert.match(
        await page.evaluate(() => navigator.clipboard.readText()),
        /reference\.html.*#step=5$/,
    );

    await click(page, "#toggle-drawer");
    assert.equal(await isShown(page, "#drawer"), false);
    await press(page, "?");
    assert.ok(await isShown(page, "#key-list"));
    assert.ok((await textsOf(page, "#key-list dd")).includes("Step over the next group"));
    await click(page, "#full-screen");
    await until(page, () => document.fullscreenElement !== null, true);
    await press(page, "f");
    await until(page, () => document.fullscreenElement !== null, false);
});

test("the outline folds, and steps over, into and out", async () => {
    const page = await open(referencePage(), { step: 1 });
    const current = '#outline-list [aria-selected="true"]';
    await click(page, "#step-over");
    await untilText(page, current, "+2–5");
    await untilStep(page, 5);
    await press(page, "o");
    await click(page, "#step-into");
    await untilText(page, current, "Reduce by F → id7");
    await click(page, "#step-out");
    await untilText(page, current, "*7–9");
    await untilStep(page, 9);

    await click(page, "#outline-list .section .lead", "", -1);
    await click(page, "#outline-list .name", "Accept");
    await untilStep(page, 23);
    await page.focus("#outline-list");
    await press(page, "ArrowLeft", "ArrowLeft");
    assert.ok(!(await textsOf(page, "#outline-list .name")).includes("Accept"));
    await press(page, "Home", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter");
    await untilStep(page, 2);

    await page.selectOption("#grouping", "By subtree");
    await press(page, "u");
    await untilStep(page, 4);
    await untilText(page, current, "E “id”1–4");
});

test("the quiz asks before each step, and keeps the score", async () => {
    const page = await open(referencePage(), { step: 11 });
    await click(page, "#toggle-quiz");
    assert.match((await textsOf(page, "#prompt"))[0], /state 13.*lookahead is \//);
    await untilText(page, '#outline-list [aria-selected="true"] + .row', "?12");
    await click(page, "#play");
    await settle(page);
    await untilStep(page, 11);

    const choices = (await textsOf(page, ".choice")).map((text) => text.slice(1));
    await click(page, ".choice", "", choices.indexOf("Shift"));
    await untilText(page, "#score", "Not Shift. Try again. 0 of 1 right");
    await press(page, `${choices.indexOf("Reduce by T → T * F") + 1}`);
    await settle(page);
    await untilStep(page, 12);
    await click(page, ".choice", "1Shift");
    await untilText(page, "#score", "Right. 1 of 2 right");
    await settle(page);
    await untilStep(page, 13);

    await settle(page);
    await press(page, "q");
    assert.equal(await isShown(page, "#quiz"), false);
    await settle(page);
    await untilStep(page, 14);
});
