// The page must draw what yacv draws, at rest and in motion.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { PNG } = require("pngjs");
const { isSlow, make, open, REFERENCE, referencePage, scratch, test } = require("./pages.js");
const { textsOf, untilStep } = require("./reading.js");

const [WIDTH, HEIGHT, BAR_HEIGHT, BLOCK] = [960, 540, 51, 8];
const SIZE = ["--size", `${WIDTH}x${HEIGHT}`];
const viewport = { width: WIDTH, height: HEIGHT + BAR_HEIGHT };

/** Chromium smooths edges in its own way. */
const TOLERANCE = 22;

/** The largest mean difference of a channel over any block, from 0 to 255. */
function distance(shown, file) {
    const wanted = PNG.sync.read(fs.readFileSync(file)).data;
    const across = Math.ceil(WIDTH / BLOCK);
    const sums = new Int32Array(across * Math.ceil(HEIGHT / BLOCK) * 4);
    for (let y = 0, i = 0; y < HEIGHT; y++) {
        for (let x = 0; x < WIDTH; x++) {
            const block = (Math.floor(y / BLOCK) * across + Math.floor(x / BLOCK)) * 4;
            for (let channel = 0; channel < 4; channel++, i++)
                sums[block + channel] += shown[i] - wanted[i];
        }
    }
    return sums.reduce((most, sum) => Math.max(most, Math.abs(sum)), 0) / BLOCK ** 2;
}

async function pixelsOf(page) {
    return PNG.sync.read(await page.screenshot({ caret: "initial" })).data;
}

/** Drags the scrub bar to a moment and holds it there. */
async function holdAt(page, position) {
    await page.evaluate((position) => {
        const scrub = document.getElementById("scrub");
        scrub.dispatchEvent(new PointerEvent("pointerdown"));
        scrub.step = "any";
        scrub.valueAsNumber = position;
        scrub.dispatchEvent(new Event("input"));
    }, position);
    await untilStep(page, Math.round(position));
}

let framesMade = 0;

/** Compares the frames of a step's motion that lie nearest to these times. */
async function compareMotion(page, job, step, times) {
    const name = `motion-${framesMade++}`;
    const options = ["--steps", `${step}`, "--hold", "0", "--fps", "10", "--frames", ...SIZE];
    make(`${name}-%d.png`, ...job, ...options);
    const restFrames = 2;
    const count =
        fs.readdirSync(scratch("")).filter((file) => file.startsWith(`${name}-`)).length -
        restFrames;
    for (const frame of times.map((time) => Math.round(time * count))) {
        await holdAt(page, step - 1 + frame / count);
        const found = distance(await pixelsOf(page), scratch(`${name}-${frame}.png`));
        assert.ok(
            found <= TOLERANCE,
            `${job.join(" ")}: step ${step}, frame ${frame} of ${count}: ${found}`,
        );
    }
}

/** Runs in the page, before its own script. */
function noteFontsAtFirstShape() {
    new MutationObserver((_, observer) => {
        if (!document.getElementById("shapes")?.firstElementChild) return;
        window.fontStatuses = [...document.fonts].map((font) => font.status);
        observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
}

test("a resting step is its PNG, in fonts that are loaded before it is drawn", async () => {
    const page = await open(referencePage(), { step: 12, viewport });
    await page.addInitScript(noteFontsAtFirstShape);
    await open(referencePage(), { step: 12, viewport });
    assert.deepEqual(await page.evaluate(() => window.fontStatuses), ["loaded", "loaded"]);
    const shown = await pixelsOf(page);
    make("rest-%d.png", ...REFERENCE, "--steps", "12-13", ...SIZE);
    assert.ok(distance(shown, scratch("rest-12.png")) <= TOLERANCE);
    assert.ok(distance(shown, scratch("rest-13.png")) > 4 * TOLERANCE);
    assert.ok(fs.statSync(referencePage()).size < 300e3);
});

// It has shapes that fly from others, edges that grow, a camera, folds and windows that scroll.
const LONG_LIST = ["grammars/list-right.txt", Array(24).fill("id").join(" , "), "-t", "dark"];

test("motion is that of the video, across the films' seams too", async () => {
    const page = await open(make("list.html", ...LONG_LIST), { viewport });
    await compareMotion(page, LONG_LIST, 33, [0.6]);
    await compareMotion(page, LONG_LIST, 53, [0.28, 0.8]);
});

const OTHER_STORIES = [
    REFERENCE,
    LONG_LIST,
    ["grammars/small-c.y", "-i", "examples/gcd.txt", "-t", "chalkboard"],
    [
        "grammars/expr-ll1.txt",
        "id * ( id + id )",
        "-a",
        "ll1",
        "--panels",
        "tree,stack,derivation,history",
    ],
    ["grammars/expr.txt", "id * id", "--panels", "input,stack,items,automaton"],
    ["tokens", "grammars/json.y", "-i", "examples/course.json"],
    ["sets", "grammars/expr-ll1.txt"],
    ["automaton", "grammars/expr.txt"],
    ["table", "grammars/expr.txt"],
    ["check", "grammars/dangling-else.y"],
    ["transform", "grammars/expr.txt"],
    ["compare", "grammars/expr-ll1.txt", "id + id", "-a", "ll1,lalr1"],
];

for (const job of isSlow ? OTHER_STORIES : []) {
    test(`motion of ${job.join(" ")}`, async () => {
        const page = await open(make("story.html", ...job), { viewport });
        const last = Number((await textsOf(page, "#counter"))[0].split("/")[1]);
        for (let step = last; step > 0; step -= Math.ceil(last / 5)) {
            await compareMotion(page, job, step, [0.15, 0.4, 0.6, 0.85, 1]);
        }
    });
}

test("odd names stay text", async () => {
    const symbols = ["$", "<", "&", "\\", "_", "%", '"', ",", "λ", "S'", "</script>", "=1+1", "->"];
    const title = "</title><script>alert(1)</script> <!-- @script@ שלום";
    const file = make(
        "odd.html",
        "tests/cases/odd-names.y",
        symbols.join(" "),
        "--title",
        title,
        "--steps",
        "13-14",
    );
    const page = await open(file, { step: 14 });
    assert.equal(await page.title(), title);
    assert.deepEqual(await textsOf(page, "#headline"), [
        `Reduce by start_rule → ${symbols.join(" ")}`,
    ]);
    const drawn = await textsOf(page, "#shapes text");
    assert.deepEqual(
        symbols.filter((symbol) => !drawn.includes(symbol)),
        [],
    );
    assert.equal((await textsOf(page, "script:not([type])")).length, 1);

    const select = () => {
        getSelection().selectAllChildren(document.getElementById("shapes"));
        return getSelection().toString();
    };
    assert.match(await page.evaluate(select), /<\/script>/);
    await page.keyboard.press("Home");
    await untilStep(page, 13);
});

test("the same job gives the same page", () => {
    assert.ok(
        fs.readFileSync(make("again.html", ...REFERENCE)).equals(fs.readFileSync(referencePage())),
    );
});
