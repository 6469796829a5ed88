// Everything that a button or a key does. This one table also makes the list of keys.
import { changeSpeed } from "./bar.js";
import { byId, make, onKeys } from "./dom.js";

/** @import { Player } from "./main.js" */
/** @import { Outline } from "./outline.js" */
/** @import { Viewport } from "./viewport.js" */

/**
 * @typedef {object} Command
 * @property {string} word
 * @property {string[]} keys
 * @property {((event: KeyboardEvent) => unknown) | null} run Null if the picture itself does it.
 * @property {string} [button]
 * @property {string} [label] For the keys, where their names would not do.
 */

const ZOOM_STEP = Math.SQRT2;
const PAN_PIXELS = 80;

/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const KEY_SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/**
 * @param {Player} player
 * @returns {Command[]}
 */
function stepCommands(player) {
    const { story, playback } = player;
    const by = (/** @type {number} */ steps) => () => playback.go(playback.step + steps);
    return [
        { word: "play", button: "play", keys: [" ", "k"], run: () => playback.toggle(1) },
        { word: "rewind", button: "rewind", keys: ["j"], run: () => playback.toggle(-1) },
        { word: "next", button: "next", keys: ["ArrowRight", "ArrowDown", "PageDown"], run: by(1) },
        {
            word: "previous",
            button: "previous",
            keys: ["ArrowLeft", "ArrowUp", "PageUp"],
            run: by(-1),
        },
        { word: "first", keys: ["Home"], run: () => playback.go(story.first) },
        { word: "last", keys: ["End"], run: () => playback.go(story.last) },
        { word: "slower", keys: ["<"], run: () => changeSpeed(player, -1) },
        { word: "faster", keys: [">"], run: () => changeSpeed(player, 1) },
    ];
}

/**
 * @param {Outline} outline
 * @returns {Command[]}
 */
function outlineCommands(outline) {
    return [
        { word: "step-over", button: "step-over", keys: ["o"], run: () => outline.stepOver() },
        { word: "step-into", button: "step-into", keys: ["i"], run: () => outline.stepInto() },
        { word: "step-out", button: "step-out", keys: ["u"], run: () => outline.stepOut() },
    ];
}

/**
 * @param {Player} player
 * @returns {Command[]}
 */
function quizCommands({ quiz }) {
    const answer = (/** @type {KeyboardEvent} */ event) => quiz.answer(Number(event.key) - 1);
    return [
        { word: "quiz", button: "toggle-quiz", keys: ["q"], run: () => quiz.toggle() },
        { word: "answer", keys: [..."123456789"], label: "1–9", run: answer },
    ];
}

/**
 * @param {Viewport} viewport
 * @param {KeyboardEvent} event
 */
function panByArrow(viewport, { key }) {
    const [across, down] = ARROWS[key];
    viewport.panBy(-across * PAN_PIXELS, -down * PAN_PIXELS);
}

/**
 * @param {Player} player
 * @returns {Command[]}
 */
function pictureCommands({ stage, marking, drawer }) {
    const { viewport } = stage;
    const toggleDrawer = () => drawer.setOpen(!drawer.isOpen);
    const goBack = () =>
        marking.chosen || stage.view === 0 ? marking.choose(0) : stage.showView(0);
    const pan = (/** @type {KeyboardEvent} */ event) => panByArrow(viewport, event);
    const arrows = Object.keys(ARROWS).map((key) => `Shift+${key}`);
    return [
        { word: "explore", keys: ["Enter"], run: null },
        { word: "escape", keys: ["Escape"], run: goBack },
        {
            word: "zoom-in",
            button: "zoom-in",
            keys: ["+", "="],
            run: () => viewport.zoomBy(ZOOM_STEP),
        },
        {
            word: "zoom-out",
            button: "zoom-out",
            keys: ["-"],
            run: () => viewport.zoomBy(1 / ZOOM_STEP),
        },
        { word: "fit", button: "fit", keys: ["0"], run: () => viewport.fit() },
        { word: "pan", keys: arrows, label: "Shift ← → ↑ ↓", run: pan },
        { word: "drawer", button: "toggle-drawer", keys: ["d"], run: toggleDrawer },
        { word: "keys", keys: ["?"], run: () => drawer.showKeys() },
    ];
}

function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
}

/**
 * Those that this story has a use for.
 * @param {Player} player
 * @param {Outline} outline
 * @returns {Command[]}
 */
function commandsOf(player, outline) {
    const { story, stage } = player;
    const { appendices, outlines, hasQuestions } = story.contents;
    const nextView = () => stage.showView((stage.view + 1) % (appendices.length + 1));
    const fullScreen = {
        word: "full-screen",
        button: "full-screen",
        keys: ["f"],
        run: toggleFullScreen,
    };
    return [
        ...(story.first < story.last ? stepCommands(player) : []),
        ...(outlines.length > 0 ? outlineCommands(outline) : []),
        ...(hasQuestions ? quizCommands(player) : []),
        ...(appendices.length > 0 ? [{ word: "next-view", keys: ["v"], run: nextView }] : []),
        ...(document.fullscreenEnabled ? [fullScreen] : []),
        ...pictureCommands(player),
    ];
}

/**
 * Whether the key is one that the focused control has its own use for.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ key, target }) {
    if (!(target instanceof Element)) return false;
    const isVertical = key === "ArrowUp" || key === "ArrowDown";
    if (key === " ") return target.matches("button, select");
    return isVertical && target.matches("select, input, .scrolls");
}

/**
 * @param {Player} player
 * @param {Command} command
 */
function listKeys({ story }, { word, keys, label }) {
    const nameOf = (/** @type {string} */ key) =>
        key === " "
            ? story.word("key-space")
            : (KEY_SIGNS[key] ?? key[0].toUpperCase() + key.slice(1));
    const caps = (label ? [label] : keys.map(nameOf)).map((name) => make("kbd", "", name));
    byId("key-list").append(make("dt", "", ...caps), make("dd", "", story.word(word)));
}

/**
 * @param {Player} player
 * @param {Outline} outline
 */
export function setUpCommands(player, outline) {
    /** @type {Parameters<typeof onKeys>[1]} */
    const actions = {};
    for (const command of commandsOf(player, outline)) {
        const { word, keys, run, button } = command;
        listKeys(player, command);
        if (!run) continue;
        for (const key of keys) actions[key] = (event) => !belongsToControl(event) && run(event);
        if (!button) continue;
        const element = byId(button);
        element.hidden = false;
        element.title = player.story.word(word);
        element.ariaLabel = element.title;
        element.addEventListener("click", /** @type {() => void} */ (run));
    }
    // A figure has no steps, so there the arrows pan without Shift.
    for (const key in ARROWS) {
        const [step, pan] = [actions[key], actions[`Shift+${key}`]];
        actions[key] = (event) => (player.stage.isFigure ? pan : step)(event);
    }
    onKeys(document, actions);
}
