// The linked views, and the figures to pan and zoom.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { click, middleOf, press, settle } = require("./acting.js");
const { make, open, referencePage, scratch, test } = require("./pages.js");
const { isShown, textsOf, until, untilStep, untilText, viewOf } = require("./reading.js");

/** The texts that lie on a glow, in the order of the alphabet. */
function glowingTexts(page) {
    const read = () => {
        const glows = [...document.querySelectorAll("#glow rect")].map((glow) =>
            glow.getBoundingClientRect(),
        );
        const glowsAt = ({ x, y, width, height }) =>
            glows.some(
                (glow) =>
                    Math.abs(glow.x + glow.width / 2 - x - width / 2) < 4 &&
                    Math.abs(glow.y + glow.height / 2 - y - height / 2) < 4,
            );
        const texts = [...document.querySelectorAll("#shapes text")];
        return texts
            .filter((text) => glowsAt(text.getBoundingClientRect()))
            .map((text) => text.textContent);
    };
    return page.evaluate(read).then((texts) => texts.sort().join(" "));
}

/** Moves the mouse to the text that is nearest to a point of the picture. */
async function pointAt(page, text, x, y) {
    const find = ([text, x, y]) => {
        const away = (element) => {
            const { e, f } = element.transform.baseVal[0].matrix;
            return Math.hypot(e - x, f - y);
        };
        const all = [...document.querySelectorAll("#shapes text")].filter(
            (each) => each.textContent === text,
        );
        return all.indexOf([...all].sort((a, b) => away(a) - away(b))[0]);
    };
    await page.mouse.move(
        ...(await middleOf(page, "#shapes text", text, await page.evaluate(find, [text, x, y]))),
    );
}

async function choose(page, text, x, y) {
    await pointAt(page, text, x, y);
    await page.mouse.down();
    await page.mouse.up();
}

test("nodes, stack entries, rules, cells and tokens are linked", async () => {
    const page = await open(referencePage(), { step: 12 });
    await pointAt(page, "T", 640, 600);
    await untilText(page, "#tip strong", "T “id * id”");
    assert.equal(await glowingTexts(page), "* F F T T id id");
    await choose(page, "T", 640, 600);
    await untilText(page, "#details .lines", "Rule 4: T → T * F\nNodes in its subtree: 7");
    await untilText(page, "#details mark", "id * id");
    await click(page, "#tokens-tab");
    await until(page, () => document.querySelectorAll("#token-list .marked").length, 3);
    assert.deepEqual((await textsOf(page, "#token-list .ahead .name")).slice(0, 4), [
        "/",
        "id",
        "-",
        "id",
    ]);
    await click(page, "#source-tab");
    await untilText(page, "#source-text mark", "id * id");

    await choose(page, "E", 80, 940);
    assert.match((await textsOf(page, "#details .lines"))[0], /E → E • \+ T/);
    assert.equal(await glowingTexts(page), "1 E F T id");

    await choose(page, "r8", 1510, 660);
    assert.deepEqual(await textsOf(page, "#details .chip"), ["11"]);
    await choose(page, "8", 1700, 300);
    assert.deepEqual(await textsOf(page, "#details .chip"), ["2", "7", "11", "15", "20"]);
    await click(page, "#details .chip", "15");
    await untilStep(page, 15);
    await click(page, "#close-details");
    assert.equal(await isShown(page, "#details"), false);
    assert.equal(await glowingTexts(page), "");

    await choose(page, "+", 450, 960);
    await untilStep(page, 5);
});

test("an edge of a GLR stack marks its node of the forest", async () => {
    const job = ["grammars/expr-ambiguous.txt", "id + id * id", "-a", "glr", "--steps", "11"];
    const page = await open(make("glr.html", ...job));
    const middleOfLongestEdge = () => {
        const isOfStack = (path) => path.getBoundingClientRect().right < innerWidth / 4;
        const edges = [...document.querySelectorAll("#shapes path")].filter(isOfStack);
        const [edge] = edges.sort((a, b) => b.getTotalLength() - a.getTotalLength());
        const { x, y } = edge
            .getPointAtLength(edge.getTotalLength() / 2)
            .matrixTransform(edge.getScreenCTM());
        return [x, y];
    };
    await page.mouse.click(...(await page.evaluate(middleOfLongestEdge)));
    await untilText(page, "#details mark", "id * id");
    assert.match(await glowingTexts(page), /\* E E E.* id id$/);
});

test("the links can be followed by keyboard", async () => {
    const page = await open(referencePage(), { step: 12 });
    await press(page, "Tab", "Enter");
    const said = async () => (await textsOf(page, "#announcement"))[0];
    assert.match(await said(), /E → E \+ T/);
    await press(page, "ArrowRight");
    assert.match(await said(), /T → T \* F/);
    await press(page, "ArrowDown", "ArrowDown", "ArrowUp", "Enter");
    assert.match((await textsOf(page, "#details-title"))[0], /T → T \/ F/);
    await untilStep(page, 12);
    await press(page, "Escape", "ArrowRight");
    await untilStep(page, 13);
    await press(page, "Escape");
    assert.equal(await isShown(page, "#details"), false);

    await page.focus("#outline-tab");
    await press(page, "ArrowRight", "Tab", "Home", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    await untilStep(page, 9);
});

test("a long list has its tokens' places, and all of a rule's steps", async () => {
    const line = Array(40).fill('"é😀"').join(", ");
    fs.writeFileSync(scratch("long.json"), `[\n${line},\n ${line}]`);
    const page = await open(
        make("long.html", "grammars/json.y", "-i", scratch("long.json"), "--panels", "grammar"),
    );
    await choose(page, "value → STRING", 0, 0);
    const count = () => document.querySelectorAll("#details .chip[data-step]").length;
    await until(page, count, 60);
    await page.evaluate(() => document.querySelector("#details .chip:last-child").focus());
    await press(page, "Enter");
    await until(page, count, 80);

    await click(page, "#tokens-tab");
    await page.focus("#token-list");
    await press(page, "End");
    const last = () =>
        [...document.querySelectorAll("#token-list .row")].findLast((row) =>
            row.textContent.startsWith("STRING"),
        )?.title;
    await until(page, last, "Line 3, column 236");
    assert.ok((await textsOf(page, "#token-list .row")).length < 40);
    await click(page, "#token-list .aside", "3:236");
    await untilText(page, "#details mark", '"é😀"');
    await untilText(page, "#headline", 'Shift STRING "é😀"');
});

test("the whole tree, table and automaton pan and zoom", async () => {
    const page = await open(referencePage());
    assert.deepEqual(await textsOf(page, "#view option"), [
        "Steps",
        "Parse tree",
        "Parse table",
        "Automaton",
    ]);
    await page.selectOption("#view", "Automaton");
    await until(
        page,
        () => document.getElementById("shapes").textContent.includes("State 15"),
        true,
    );
    const whole = await viewOf(page);
    await click(page, "#zoom-in");
    await press(page, "+", "+");
    await click(page, "#zoom-out");
    const [x, y, width] = await viewOf(page);
    assert.ok(Math.abs(whole[2] / width - 2) < 1e-6);

    await page.mouse.move(500, 300);
    await page.mouse.down();
    await page.mouse.move(460, 250);
    await page.mouse.up();
    await press(page, "Shift+ArrowDown", "ArrowDown", "ArrowUp");
    const dragged = await viewOf(page);
    assert.ok(Math.abs((dragged[1] - y) / (dragged[0] - x) - (50 + 80) / 40) < 1e-3);
    await page.mouse.wheel(0, -300);
    await until(
        page,
        (width) => document.getElementById("canvas").viewBox.baseVal.width < width,
        true,
        width * 0.6,
    );
    await click(page, "#fit");
    assert.deepEqual(await viewOf(page), whole);

    await page.selectOption("#view", "Parse tree");
    await until(page, () => document.getElementById("shapes").textContent.includes("State"), false);
    await choose(page, "/", 0, 0);
    await untilStep(page, 13);
    await untilText(page, "#view :checked", "Steps");
    await settle(page);
    await press(page, "v");
    await untilText(page, "#view :checked", "Parse tree");
    await press(page, "Escape", "Escape");
    await untilText(page, "#view :checked", "Steps");
});
