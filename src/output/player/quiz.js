// Asks for each step before showing it.
import { announce, byId, make, makeButton, Signal, setAttributes } from "./dom.js";

/** @import { Playback } from "./playback.js" */
/** @import { Story } from "./story.js" */

/** Long enough to see that an answer was right. */
const PRAISE_MILLISECONDS = 450;

export class Quiz {
    switched = new Signal();
    isOn = false;

    #story;
    #playback;
    /** @type {Map<number, boolean>} Whether the first answer for a step was right. */
    #results = new Map();
    #timer = 0;

    /**
     * @param {Story} story
     * @param {Playback} playback
     */
    constructor(story, playback) {
        this.#story = story;
        this.#playback = playback;
        playback.stepped.listen(() => this.#ask());
        addEventListener("resize", () => this.#release());
    }

    toggle() {
        this.isOn = !this.isOn;
        this.#results.clear();
        this.#release();
        if (byId("quiz").contains(document.activeElement)) byId("toggle-quiz").focus();
        byId("quiz").hidden = !this.isOn;
        setAttributes(byId("toggle-quiz"), { "aria-pressed": this.isOn });
        this.#playback.setWaitsForAnswers(this.isOn);
        this.#ask();
        this.switched.send();
    }

    /**
     * Whether naming a step would give an answer away.
     * @param {number} step
     */
    hides(step) {
        return this.isOn && step > this.#playback.step;
    }

    /** @param {number} choice */
    answer(choice) {
        const question = this.isOn ? this.#playback.following?.question : null;
        if (!question || choice >= question.choices.length || this.#timer) return false;
        const isRight = choice === question.answer;
        const step = this.#playback.step + 1;
        if (!this.#results.has(step)) this.#results.set(step, isRight);
        byId("choices").children[choice].classList.add(isRight ? "right" : "wrong");
        const verdict = this.#story.word(isRight ? "right" : "wrong", {
            choice: question.choices[choice],
        });
        byId("score").textContent = `${verdict} ${this.#score()}`;
        if (isRight) this.#timer = setTimeout(() => this.#playback.advance(), PRAISE_MILLISECONDS);
        return true;
    }

    #score() {
        const right = [...this.#results.values()].filter(Boolean).length;
        const asked = this.#results.size;
        return asked > 0 ? this.#story.word("score", { right, asked }) : "";
    }

    #ask() {
        clearTimeout(this.#timer);
        this.#timer = 0;
        if (!this.isOn) return;
        const question = this.#playback.following?.question;
        const hadFocus = byId("choices").contains(document.activeElement);
        const buttons = (question?.choices ?? []).map((text, choice) => {
            const key = choice < 9 ? [make("kbd", "", `${choice + 1}`)] : [];
            return makeButton("choice", () => this.answer(choice), ...key, text);
        });
        byId("prompt").textContent = question?.prompt ?? this.#story.word("no-question");
        byId("choices").replaceChildren(...buttons);
        byId("score").textContent = this.#score();
        if (hadFocus) (buttons[0] ?? byId("next")).focus();
        if (question) announce(question.prompt);
        // It never shrinks, or the picture would change its size from step to step.
        byId("quiz").style.minHeight = `${byId("quiz").offsetHeight}px`;
    }

    #release() {
        byId("quiz").style.minHeight = "";
    }
}
