// What the story says of the chosen topic.
import { announce, byId, make, makeButton } from "./dom.js";
import { makeExcerpt } from "./source.js";

/** @import { Player } from "./main.js" */

const STEPS_AT_ONCE = 60;

/**
 * @param {Player} player
 * @param {number} step
 * @param {string} label
 */
function makeStepButton({ story, playback }, step, label) {
    const button = makeButton("chip", () => playback.go(step), label);
    button.dataset.step = `${step}`;
    button.ariaLabel = story.word("go", { step });
    button.ariaCurrent = step === playback.step ? "step" : null;
    return button;
}

/**
 * Buttons for the first of the steps, and one that brings more.
 * @param {Player} player
 * @param {number[]} steps
 */
function makeStepButtons(player, steps) {
    const buttons = steps
        .slice(0, STEPS_AT_ONCE)
        .map((step) => makeStepButton(player, step, `${step}`));
    const rest = steps.slice(STEPS_AT_ONCE);
    if (rest.length === 0) return buttons;
    const showMore = () => {
        const added = makeStepButtons(player, rest);
        more.replaceWith(...added);
        added[0].focus();
    };
    const more = makeButton("chip", showMore, player.story.word("more", { count: rest.length }));
    return [...buttons, more];
}

/**
 * @param {Player} player
 * @param {Gloss} gloss
 */
function makeDetails(player, { detail, span, steps, jump }) {
    const { story } = player;
    const parts = [];
    if (detail) parts.push(make("p", "lines", detail));
    if (span.length > 0) parts.push(makeExcerpt(story, span));
    if (steps.length > 0) {
        parts.push(make("h3", "", story.word("used")));
        parts.push(make("div", "chips", ...makeStepButtons(player, steps)));
    } else if (jump >= 0) {
        parts.push(
            make("div", "chips", makeStepButton(player, jump, story.word("step", { step: jump }))),
        );
    }
    return parts;
}

/** @param {Player} player */
export function setUpDetails(player) {
    const { story, playback, marking, drawer } = player;
    const body = byId("details-body");
    marking.chose.listen(() => {
        const gloss = story.gloss(marking.chosen);
        if (!gloss && byId("details").contains(document.activeElement)) byId("picture").focus();
        byId("details").hidden = !gloss;
        if (!gloss) return;
        byId("details-title").textContent = gloss.title;
        body.replaceChildren(...makeDetails(player, gloss));
        body.scrollTop = 0;
        announce(`${gloss.title}\n${gloss.detail}`);
        if (gloss.jump < 0) drawer.setOpen(true);
    });
    playback.stepped.listen(() => {
        for (const button of body.querySelectorAll("button")) {
            button.ariaCurrent = button.dataset.step === `${playback.step}` ? "step" : null;
        }
    });
    byId("close-details").addEventListener("click", () => marking.choose(0));
}
