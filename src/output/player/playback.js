// Where in the story the page is, and its motion in time.
import { clamp, Signal } from "./dom.js";
import { markAt } from "./tween.js";

/** @import { Story } from "./story.js" */

/** Playing backwards is for finding a place, not for reading. */
const REWIND_REST_SECONDS = 0.35;

export class Playback {
    /** The step changed, or was chosen again; `current` and `following` are ready. */
    stepped = new Signal();
    /** There are new `marks`. */
    drawn = new Signal();
    /** The direction or the speed changed. */
    switched = new Signal();

    /** 1 while it plays, -1 while it plays backwards, and otherwise 0. */
    direction = 0;
    speed = 1;
    /** Playing waits before each step that has a question. */
    waitsForAnswers = false;
    /** @type {Mark[]} */
    marks = [];
    /** @type {Step | null} */
    current = null;
    /** @type {Step | null} */
    following = null;

    #story;
    #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    /** Counts commands, so that the work of an earlier one can tell that it is out of date. */
    #command = 0;
    #timer = 0;

    /** @param {Story} story */
    constructor(story) {
        this.#story = story;
        /** The step that is shown, or that the motion is heading for. */
        this.step = story.first;
        /** What is shown: 2.5 is halfway through the motion of step 3. */
        this.position = story.first;
    }

    get isResting() {
        return this.position === this.step;
    }

    /**
     * Stops playing, and goes to a step: with motion if it is the next or the one before.
     * @param {number} step
     */
    go(step) {
        this.#switch(0);
        this.#moveTo(step);
    }

    /**
     * Stops playing, and holds any moment of the story.
     * @param {number} position
     */
    hold(position) {
        this.#switch(0);
        this.position = this.#reducedMotion.matches ? Math.round(position) : position;
        this.step = Math.round(position);
        return this.#show(false);
    }

    pause() {
        this.#switch(0);
    }

    /** Goes on to the next step, and plays on from there if it was playing. */
    advance() {
        this.#moveTo(this.step + 1);
    }

    /**
     * Plays in a direction, or pauses if it is doing so. The present motion always finishes.
     * @param {1 | -1} direction
     */
    toggle(direction) {
        const { first, last } = this.#story;
        const isAtEnd = this.step === (direction > 0 ? last : first);
        this.#switch(this.direction === direction || (isAtEnd && direction < 0) ? 0 : direction);
        if (!this.direction) return;
        if (isAtEnd) this.#moveTo(first);
        else if (!this.#mustWait()) this.#moveTo(this.step + direction);
    }

    /** @param {number} speed */
    setSpeed(speed) {
        this.speed = speed;
        this.switched.send();
        if (this.isResting) this.#rest();
    }

    /** @param {boolean} waits */
    setWaitsForAnswers(waits) {
        this.waitsForAnswers = waits;
        if (this.isResting) this.#rest();
    }

    /** @param {number} direction */
    #switch(direction) {
        clearTimeout(this.#timer);
        this.direction = direction;
        this.switched.send();
    }

    #mustWait() {
        return this.direction > 0 && this.waitsForAnswers && Boolean(this.following?.question);
    }

    /** @param {number} wanted */
    #moveTo(wanted) {
        const step = clamp(wanted, this.#story.first, this.#story.last);
        const moves = Math.abs(step - this.step) <= 1 && !this.#reducedMotion.matches;
        this.position = moves ? clamp(this.position, step - 1, step + 1) : step;
        this.step = step;
        this.#show(true);
    }

    /** @param {boolean} moves Whether the position then runs on to the step. */
    async #show(moves) {
        const command = ++this.#command;
        clearTimeout(this.#timer);
        const story = this.#story;
        const [current, following] = await Promise.all([
            story.step(this.step),
            this.step < story.last ? story.step(this.step + 1) : null,
        ]);
        if (command !== this.#command) return;
        this.current = current;
        this.following = following;
        this.stepped.send();
        const moving = following && this.position > this.step ? following : current;
        this.#draw(current, moving);
        if (!moves) return;

        let before = performance.now();
        while (!this.isResting) {
            await new Promise(requestAnimationFrame);
            if (command !== this.#command) return;
            const now = performance.now();
            const stride = ((now - before) * this.speed) / 1000 / moving.motion || 0;
            this.position = clamp(this.step, this.position - stride, this.position + stride);
            before = now;
            this.#draw(current, moving);
        }
        this.#rest();
    }

    /**
     * @param {Step} current
     * @param {Step} moving
     */
    #draw(current, moving) {
        const time = this.position - this.step + (moving === current ? 1 : 0);
        this.marks = this.isResting
            ? current.marks
            : moving.tracks.map((track) => markAt(track, time, this.#story.contents));
        this.drawn.send();
    }

    #rest() {
        clearTimeout(this.#timer);
        if (!this.direction || !this.current || this.#mustWait()) return;
        if (this.step === (this.direction > 0 ? this.#story.last : this.#story.first)) {
            this.#switch(0);
            return;
        }
        const skipped = this.#reducedMotion.matches ? this.current.motion : 0;
        const seconds = skipped + (this.direction > 0 ? this.current.rest : REWIND_REST_SECONDS);
        const next = () => this.#moveTo(this.step + this.direction);
        this.#timer = setTimeout(next, (seconds * 1000) / this.speed);
    }
}
