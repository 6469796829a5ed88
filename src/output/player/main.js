// Puts the player together.
import { setUpAddress, stepInAddress } from "./address.js";
import { setUpBar } from "./bar.js";
import { setUpCommands } from "./commands.js";
import { setUpDetails } from "./details.js";
import { clamp } from "./dom.js";
import { Drawer } from "./drawer.js";
import { Explorer } from "./explorer.js";
import { Marking } from "./marking.js";
import { Outline } from "./outline.js";
import { Playback } from "./playback.js";
import { Quiz } from "./quiz.js";
import { setUpSource } from "./source.js";
import { Stage } from "./stage.js";
import { openStory } from "./story.js";
import { setUpTokens } from "./tokens.js";

/** @import { Story } from "./story.js" */

/**
 * @typedef {object} Player
 * @property {Story} story
 * @property {Playback} playback
 * @property {Marking} marking
 * @property {Stage} stage
 * @property {Drawer} drawer
 * @property {Quiz} quiz
 */

/** @param {Story} story */
function dressPage(story) {
    for (const element of document.querySelectorAll("[data-word]")) {
        element.textContent = story.word(element.getAttribute("data-word") ?? "");
    }
    for (const element of document.querySelectorAll("[data-label]")) {
        element.ariaLabel = story.word(element.getAttribute("data-label") ?? "");
    }
    for (const element of document.querySelectorAll(".takes-keys"))
        element.setAttribute("tabindex", "0");
    document.documentElement.lang = story.word("language");
    const [width, height] = story.contents.size;
    document.body.style.setProperty("--shape", `${width / height}`);
    document.body.classList.toggle("tall", height > width);
    document.body.classList.toggle("figure", story.first === story.last);
    document.body.classList.remove("loading");
}

async function start() {
    // A browser would load the fonts only once a text needs them, and show the shapes without it.
    const fonts = Promise.allSettled([...document.fonts].map((font) => font.load()));
    const story = await openStory();
    await fonts;
    dressPage(story);
    const drawer = new Drawer(story);
    const playback = new Playback(story);
    const marking = new Marking(story, playback);
    const stage = new Stage(story, playback, marking);
    const player = { story, playback, marking, stage, drawer, quiz: new Quiz(story, playback) };
    new Explorer(player);
    setUpBar(player);
    setUpTokens(player);
    setUpSource(player);
    setUpDetails(player);
    setUpAddress(player);
    setUpCommands(player, new Outline(player));
    await playback.hold(clamp(stepInAddress() ?? story.first, story.first, story.last));
    await stage.showView(0);
    document.body.ariaBusy = null;
}

addEventListener("DOMContentLoaded", start);
