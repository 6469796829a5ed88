// The topic that the reader has chosen, and the one being pointed at. Every view follows them.
import { Signal } from "./dom.js";

/** @import { Playback } from "./playback.js" */
/** @import { Story } from "./story.js" */

export class Marking {
    /** Other topics are marked. */
    changed = new Signal();
    /** A topic was chosen, or none. */
    chose = new Signal();

    chosen = 0;
    pointed = 0;
    /** @type {Set<Topic>} */
    marked = new Set();

    #story;
    #playback;

    /**
     * @param {Story} story
     * @param {Playback} playback
     */
    constructor(story, playback) {
        this.#story = story;
        this.#playback = playback;
    }

    /** The topic whose marks are shown. */
    get leading() {
        return this.pointed || this.chosen;
    }

    /** @param {Topic} topic */
    point(topic) {
        if (topic === this.pointed) return;
        this.pointed = topic;
        this.#mark();
    }

    /** @param {Topic} topic */
    choose(topic) {
        this.chosen = topic;
        const jump = this.#story.jumpOf(topic);
        if (jump >= 0) this.#playback.go(jump);
        this.#mark();
        this.chose.send();
    }

    #mark() {
        this.marked = this.#story.markedBy(this.leading);
        this.changed.send();
    }
}
