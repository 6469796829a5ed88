// The control bar's scrub bar, menus and states, and the caption.
import { byId, clamp, setAttributes } from "./dom.js";

/** @import { Player } from "./main.js" */

const SPEEDS = [0.25, 0.5, 0.75, 1, 1.5, 2, 4, 8];

/** In pixels: with this much of the scrub bar for each step, dragging plays its motion too. */
const ROOM_FOR_MOTION = 8;

/**
 * @param {Player} player
 * @param {number} direction
 */
export function changeSpeed({ playback }, direction) {
    const place = clamp(SPEEDS.indexOf(playback.speed) + direction, 0, SPEEDS.length - 1);
    playback.setSpeed(SPEEDS[place]);
}

/** @param {Player} player */
function setUpScrubBar({ story, playback }) {
    const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    const steps = story.last - story.first;
    let isDragging = false;
    setAttributes(scrub, { min: story.first, max: story.last });
    scrub.addEventListener("pointerdown", () => {
        isDragging = true;
        scrub.step = scrub.clientWidth / steps >= ROOM_FOR_MOTION ? "any" : "1";
    });
    scrub.addEventListener("input", () => {
        if (isDragging) playback.hold(scrub.valueAsNumber);
        else playback.go(scrub.valueAsNumber);
    });
    const release = () => {
        if (!isDragging) return;
        isDragging = false;
        scrub.step = "1";
        playback.go(playback.step);
    };
    addEventListener("pointerup", release);
    scrub.addEventListener("change", release);
    playback.drawn.listen(() => {
        if (!isDragging) scrub.valueAsNumber = playback.step;
        scrub.style.setProperty("--done", `${(scrub.valueAsNumber - story.first) / (steps || 1)}`);
    });
}

/** @param {Player} player */
function setUpMenus({ story, playback, stage }) {
    const speeds = /** @type {HTMLSelectElement} */ (byId("speed"));
    const format = (/** @type {number} */ speed) => story.word("times", { speed });
    speeds.append(...SPEEDS.map((speed) => new Option(format(speed))));
    speeds.addEventListener("change", () => playback.setSpeed(SPEEDS[speeds.selectedIndex]));
    playback.switched.listen(() => {
        speeds.selectedIndex = SPEEDS.indexOf(playback.speed);
    });

    const views = /** @type {HTMLSelectElement} */ (byId("view"));
    const names = story.contents.appendices.map(({ name }) => name);
    views.append(...[story.word("steps"), ...names].map((name) => new Option(name)));
    views.addEventListener("change", () => stage.showView(views.selectedIndex));
    stage.switched.listen(() => {
        views.selectedIndex = stage.view;
    });
    byId("view-menu").hidden = names.length === 0;
}

/** @param {Player} player */
function showStep({ story, playback }) {
    const { step } = playback;
    const headline = story.headline(step);
    byId("counter").textContent = story.word("counter", { step, steps: story.last });
    byId("scrub").ariaValueText = `${story.word("step", { step })}: ${headline}`;
    byId("previous").ariaDisabled = `${step === story.first}`;
    byId("rewind").ariaDisabled = `${step === story.first}`;
    byId("next").ariaDisabled = `${step === story.last}`;
    if (byId("caption").dataset.step === `${step}`) return;
    byId("caption").dataset.step = `${step}`;
    byId("headline").textContent = headline;
    byId("reason").textContent = playback.current?.reason ?? "";
}

/** @param {Player} player */
export function setUpBar(player) {
    const { story, playback } = player;
    setUpScrubBar(player);
    setUpMenus(player);
    const widest = story.word("counter", { step: story.last, steps: story.last });
    byId("counter").style.minWidth = `${widest.length}ch`;
    playback.stepped.listen(() => showStep(player));
    playback.switched.listen(() => {
        const play = byId("play");
        play.ariaLabel = story.word(playback.direction > 0 ? "pause" : "play");
        play.title = play.ariaLabel;
        play.classList.toggle("playing", playback.direction > 0);
        byId("rewind").ariaPressed = `${playback.direction < 0}`;
    });
}
