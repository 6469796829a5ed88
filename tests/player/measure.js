// Prints how many milliseconds a page takes to open, and to jump to steps that it has not unpacked.
// Each time ends when the browser has drawn the frame. Usage: tests/player/run measure.js PAGE
const { pathToFileURL } = require("node:url");
const { launch } = require("./chromium.js");

/** Runs in the page, before its own script. */
function watch() {
    const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const change = (target, options) =>
        new Promise((resolve) => {
            new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(
                target,
                options,
            );
        });
    const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
    const measure = async () => {
        await change(document, { subtree: true, attributeFilter: ["aria-busy"] });
        await document.fonts.ready;
        await drawn();
        const scrub = document.getElementById("scrub");
        const times = { steps: Number(scrub.max), open: performance.now(), jumps: [] };
        for (let i = 1; i <= 20; i++) {
            await pause();
            const start = performance.now();
            scrub.valueAsNumber = Math.round(((i * 0.618) % 1) * times.steps);
            scrub.dispatchEvent(new Event("input"));
            await change(document.getElementById("counter"), { childList: true });
            await drawn();
            times.jumps.push(performance.now() - start);
        }
        return times;
    };
    window.measured = measure();
}

async function main() {
    const browser = await launch();
    const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
    await page.addInitScript(watch);
    await page.goto(pathToFileURL(process.argv[2]).href);
    console.log(JSON.stringify(await page.evaluate(() => window.measured)));
    await browser.close();
}

main();
