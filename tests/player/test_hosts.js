// The page in frames and on a phone; other kinds of story; another wording.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { middleOf, press, settle } = require("./acting.js");
const { make, open, referencePage, scratch, test } = require("./pages.js");
const {
    isShown,
    textsOf,
    until,
    untilReady,
    untilStep,
    untilText,
    viewOf,
} = require("./reading.js");

/** The controls that lie partly outside the window, are too small to hit, or have no name. */
function faultyControls() {
    const isFaulty = (control) => {
        const { left, right, bottom, width, height } = control.getBoundingClientRect();
        const isNamed = control.ariaLabel || control.textContent;
        return (
            left < 0 ||
            right > innerWidth ||
            bottom > innerHeight ||
            Math.min(width, height) < 24 ||
            !isNamed
        );
    };
    const controls = [...document.querySelectorAll("button, select, input, a")];
    return controls
        .filter((control) => control.checkVisibility() && isFaulty(control))
        .map(({ id }) => id)
        .join();
}

test("it works in a sandboxed frame, and written into one", async () => {
    const written = fs
        .readFileSync(referencePage(), "utf8")
        .replaceAll("&", "&amp;")
        .replaceAll('"', "&quot;");
    const frame = 'iframe sandbox="allow-scripts" width="480" height="320"';
    const markup = `<${frame} src="reference.html#step=3"></iframe><${frame} srcdoc="${written}"></iframe>`;
    fs.writeFileSync(scratch("host.html"), `<!doctype html><meta charset="utf-8">${markup}`);
    const page = await open(scratch("host.html"));
    for (const [frame, step] of page
        .mainFrame()
        .childFrames()
        .map((each, i) => [each, i ? 1 : 4])) {
        await untilReady(frame);
        await frame.click("#next");
        await untilStep(frame, step);
        await until(frame, faultyControls, "");
        assert.equal(await isShown(frame, "#full-screen"), false);
    }
    await settle(page);
    await until(page.mainFrame().childFrames()[0], () => location.hash, "#step=4");
});

test("a phone taps, swipes and pinches, either way up", async () => {
    const page = await open(referencePage(), { step: 12, viewport: { width: 360, height: 640 } });
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
    await until(page, faultyControls, "");
    await until(page, () => document.getElementById("caption").clientHeight > 40, true);
    const touch = (type, xs, y = 60) =>
        session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: xs.map((x, id) => ({ x, y, id })),
        });
    const drag = async (from, to) => {
        await touch("touchStart", from);
        await touch("touchMove", to);
        await touch("touchEnd", []);
    };
    await drag([250], [150]);
    await untilStep(page, 13);
    await drag([150], [250]);
    await untilStep(page, 12);
    await settle(page);
    const cell = await middleOf(page, "#shapes text", "r7");
    await touch("touchStart", [cell[0]], cell[1]);
    await touch("touchEnd", []);
    assert.match((await textsOf(page, "#details-body"))[0], /F → \( E \)/);

    const [, , whole] = await viewOf(page);
    await drag([140, 220], [100, 260]);
    const [x, , width] = await viewOf(page);
    assert.ok(Math.abs(whole / width - 2) < 0.01);
    await drag([250], [200]);
    assert.ok((await viewOf(page))[0] > x);
    await untilStep(page, 12);

    await page.setViewportSize({ width: 640, height: 320 });
    await until(page, faultyControls, "");
    await session.send("Emulation.setTouchEmulationEnabled", { enabled: false });
});

test("a story with no guide has a flat list of steps, in the theme's words and colours", async () => {
    const theme = 'extends: dark\nwording:\n  player-language: ru\n  player-next: "<b>Далее</b>"\n';
    fs.writeFileSync(scratch("theme.yml"), theme);
    const page = await open(
        make("plain.html", "transform", "grammars/list-left.txt", "-t", scratch("theme.yml")),
    );
    await until(page, () => document.querySelector("#outline-list .step") !== null, true);
    assert.deepEqual(await textsOf(page, "#outline-list .section"), []);
    for (const id of ["#toggle-quiz", "#view", "#tokens-tab", "#step-over"])
        assert.equal(await isShown(page, id), false);
    const read = () => [
        document.documentElement.lang,
        document.getElementById("next").ariaLabel,
        getComputedStyle(document.getElementById("bar")).backgroundColor,
    ];
    assert.deepEqual(await page.evaluate(read), ["ru", "<b>Далее</b>", "rgb(20, 22, 30)"]);
    await press(page, "ArrowRight");
    await untilText(page, '#outline-list [aria-selected="true"] .aside', "1");
});

test("a large figure opens where it can be read, with only that part drawn", async () => {
    const terms = Array(200).fill("id").join(" + ");
    const page = await open(make("figure.html", "tree", "grammars/expr.txt", terms, "--figure"));
    assert.equal(await isShown(page, "#play"), false);
    const near = await textsOf(page, "#shapes text");
    assert.ok(near.length > 0 && near.length < 100);
    const [, , width] = await viewOf(page);
    await press(page, "0");
    assert.ok((await viewOf(page))[2] > 5 * width);
});
