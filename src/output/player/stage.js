// The picture: the steps or one of the appendices, and what is marked in it.
import { byId, makeSvg, Signal, setAttributes } from "./dom.js";
import { Painter, pathData } from "./painter.js";
import { boundsOf, centerOf, grown, overlap, targetsOf } from "./targets.js";
import { Viewport } from "./viewport.js";

/** @import { Marking } from "./marking.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Story } from "./story.js" */

/** In ems of the picture's usual text. */
const RING = { gap: 0.3, width: 0.09 };
const GLOW_WIDTH = 0.6;
const USUAL_TYPE_SIZE = 28;

/** Of a picture with more marks than this, only what can be seen is in the document. */
const MANY_MARKS = 2000;
/** In pixels: smaller text, and boxes that are as narrow, are then left out. */
const VISIBLE_TYPE = 2.5;
/** In pixels: where the usual text is smaller, lines are drawn as hairlines so as not to vanish. */
const DISTANT_TYPE = 4;

/** @param {Mark[]} marks */
function medianTypeSize(marks) {
    const sizes = marks.filter((mark) => mark.text).map((mark) => mark.at[2]);
    return sizes.sort((a, b) => a - b)[sizes.length >> 1] || USUAL_TYPE_SIZE;
}

/**
 * @param {Target} target
 * @param {number} gap
 * @param {number} lineWidth
 */
function traceTarget(target, gap, lineWidth) {
    const stroke = { "stroke-width": lineWidth };
    if (target.line) return makeSvg("path", { d: pathData(target.line), ...stroke });
    return makeSvg("rect", { ...grown(target, gap), rx: target.radius + gap, ...stroke });
}

export class Stage {
    /** Another view is shown. */
    switched = new Signal();
    /** The targets are other ones, or are elsewhere on the stage. */
    shifted = new Signal();
    viewport = new Viewport(byId("picture"));
    /** 0 for the steps, and then the appendices. */
    view = 0;

    #story;
    #playback;
    #marking;
    #painter = new Painter(byId("shapes"), byId("clips"));
    #typeSize = USUAL_TYPE_SIZE;
    /** @type {Mark[]} */
    #marks = [];
    /** @type {Target[] | null} */
    #targets = null;
    /** @type {Rect[] | null} Of the marks, if they are many. */
    #bounds = null;
    #wantedView = 0;

    /**
     * @param {Story} story
     * @param {Playback} playback
     * @param {Marking} marking
     */
    constructor(story, playback, marking) {
        this.#story = story;
        this.#playback = playback;
        this.#marking = marking;
        playback.drawn.listen(() => this.view === 0 && this.#setMarks(playback.marks));
        playback.stepped.listen(() => this.view !== 0 && this.showView(0));
        marking.changed.listen(() => this.#drawMarking());
        marking.chose.listen(() => this.#revealChosen());
        this.viewport.changed.listen(() => this.#followViewport());
    }

    /** Whether the view is one picture, and not steps. */
    get isFigure() {
        return this.view > 0 || this.#story.first === this.#story.last;
    }

    /** None while the picture moves. */
    get targets() {
        if (this.view === 0 && !this.#playback.isResting) return [];
        this.#targets ??= targetsOf(this.#marks, this.#story);
        return this.#targets;
    }

    /** @param {number} view */
    async showView(view) {
        this.#wantedView = view;
        if (view > 0) this.#playback.pause();
        const appendix = this.#story.contents.appendices[view - 1];
        const marks = appendix ? await this.#story.figure(appendix.block) : this.#playback.marks;
        if (view !== this.#wantedView) return;
        const { size } = appendix ?? this.#story.contents;
        this.view = view;
        byId("stage").classList.toggle("appendix", view > 0);
        this.#typeSize = this.isFigure ? medianTypeSize(marks) : USUAL_TYPE_SIZE;
        setAttributes(byId("frame"), { width: size[0], height: size[1] });
        const interest = this.isFigure ? this.#interestIn(marks) : null;
        this.#setMarks([]);
        this.viewport.open(size, this.#typeSize, interest);
        this.#setMarks(marks);
        this.switched.send();
    }

    /**
     * The place of the chosen topic, or else of one that this step brought, or of the first text.
     * @param {Mark[]} marks
     */
    #interestIn(marks) {
        const tracks = this.view > 0 ? (this.#playback.current?.tracks ?? []) : [];
        const active = tracks.filter(({ role }) => role === "enters" || role === "changes");
        const byTopic = new Map(marks.map((mark) => [mark.topic, mark]));
        const wanted = [this.#marking.chosen, ...active.map(({ mark }) => mark.topic).reverse()];
        const topic = wanted.find((topic) => topic > 0 && byTopic.has(topic));
        const mark = topic ? byTopic.get(topic) : marks.find(({ text }) => text);
        return mark ? centerOf(boundsOf(mark)) : { x: 0, y: 0 };
    }

    #revealChosen() {
        const targets = this.targets.filter(({ topic }) => topic === this.#marking.chosen);
        const shown = this.viewport.shown;
        if (targets.length > 0 && !targets.some((target) => overlap(target, shown))) {
            this.viewport.reveal(targets[0]);
        }
    }

    /** @param {Mark[]} marks */
    #setMarks(marks) {
        this.#marks = marks;
        this.#targets = null;
        this.#bounds = this.isFigure && marks.length > MANY_MARKS ? marks.map(boundsOf) : null;
        this.#paint();
        this.shifted.send();
    }

    #followViewport() {
        const { x, y, width, height } = this.viewport.shown;
        setAttributes(byId("canvas"), { viewBox: `${x} ${y} ${width} ${height}` });
        byId("stage").classList.toggle("zoomed", this.viewport.isZoomed);
        byId("stage").classList.toggle(
            "distant",
            this.viewport.scale * this.#typeSize < DISTANT_TYPE,
        );
        byId("zoom").hidden = !this.isFigure && !this.viewport.isZoomed;
        if (this.#bounds) this.#paint();
        this.shifted.send();
    }

    #paint() {
        const bounds = this.#bounds;
        const shown = grown(this.viewport.shown, this.#typeSize);
        const least = VISIBLE_TYPE / this.viewport.scale;
        const isSeen = (/** @type {Mark} */ mark, /** @type {number} */ i) =>
            !bounds || (overlap(bounds[i], shown) && (mark.kind === "path" || mark.at[2] >= least));
        this.#painter.draw(this.#marks.filter(isSeen));
        this.#drawMarking();
    }

    /** A glow lies behind all that is marked; a ring, which no band can hide, tells the rest. */
    #drawMarking() {
        const { marked, leading } = this.#marking;
        const shown = this.viewport.shown;
        const size = this.#typeSize;
        const [glow, rings] = [new DocumentFragment(), new DocumentFragment()];
        for (const target of marked.size > 0 ? this.targets : []) {
            if (!marked.has(target.topic) || (this.#bounds && !overlap(target, shown))) continue;
            const isLeading = target.topic === leading;
            glow.append(traceTarget(target, 0, (target.isBare ? RING.width : GLOW_WIDTH) * size));
            if (target.line || !(isLeading || target.isBare)) continue;
            const ring = traceTarget(
                target,
                target.isBare ? 0 : RING.gap * size,
                RING.width * size,
            );
            ring.classList.toggle("leading", isLeading);
            rings.append(ring);
        }
        byId("glow").replaceChildren(glow);
        byId("rings").replaceChildren(rings);
    }
}
