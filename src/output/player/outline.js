// The outline of the steps, and stepping over, into and out of its sections.
import { byId, clamp, onKeys } from "./dom.js";
import { List } from "./list.js";
import { OutlineTree } from "./outline_tree.js";

/** @import { Row } from "./list.js" */
/** @import { Player } from "./main.js" */
/** @import { OutlineNode } from "./outline_tree.js" */

/** Deeper rows are drawn relative to those around them. */
const MOST_INDENTS = 8;

export class Outline {
    #player;
    #tree;
    #list;
    /** @type {OutlineNode | null} A section that was stepped over, and so stays folded. */
    #passed = null;

    /** @param {Player} player */
    constructor(player) {
        this.#player = player;
        const { story, playback, quiz } = player;
        this.#tree = this.#treeOf(0);
        this.#list = new List(byId("outline-list"), {
            count: () => this.#tree.rows.length,
            describe: (index, firstInSight) => this.#describe(index, firstInSight),
            choose: (index, isOnLead) => this.#choose(this.#tree.rows[index], isOnLead),
        });
        onKeys(byId("outline-list"), {
            ArrowRight: () => this.#unfoldActive(),
            ArrowLeft: () => this.#foldActive(),
        });
        playback.stepped.listen(() => this.#follow());
        quiz.switched.listen(() => this.#list.refresh());

        const { outlines } = story.contents;
        const grouping = /** @type {HTMLSelectElement} */ (byId("grouping"));
        grouping.append(...outlines.map(({ name }) => new Option(name)));
        grouping.disabled = outlines.length < 2;
        grouping.addEventListener("change", () => {
            this.#tree = this.#treeOf(grouping.selectedIndex);
            this.#follow();
        });
        byId("outline-tools").hidden = outlines.length === 0;
    }

    /** Takes the next row as one step. */
    stepOver() {
        const { story, playback } = this.#player;
        if (playback.step < story.last) this.#pass(this.#tree.rowOf(playback.step + 1));
    }

    stepInto() {
        this.#player.playback.go(this.#player.playback.step + 1);
    }

    /** Finishes the innermost section that has steps left. */
    stepOut() {
        const { story, playback } = this.#player;
        const section = this.#tree
            .pathTo(playback.step)
            .findLast(({ last }) => last > playback.step);
        if (!section) return playback.go(story.last);
        this.#tree.setUnfolded(section, false);
        this.#pass(section);
    }

    /** @param {number} grouping */
    #treeOf(grouping) {
        const { contents, first, last } = this.#player.story;
        return new OutlineTree(contents.outlines[grouping]?.sections ?? [], first, last);
    }

    /** @param {OutlineNode} node */
    #pass(node) {
        this.#passed = node;
        this.#player.playback.go(node.last);
    }

    #follow() {
        const { step } = this.#player.playback;
        const path = this.#tree.pathTo(step);
        const passed = this.#passed?.last === step ? path.indexOf(this.#passed) : -1;
        this.#passed = null;
        this.#tree.reveal(path.slice(0, passed));
        this.#list.activate(this.#tree.rows.indexOf(this.#tree.rowOf(step)));
    }

    /**
     * @param {OutlineNode} node
     * @param {boolean} isOnArrow
     */
    #choose(node, isOnArrow) {
        if (node.title !== null && isOnArrow) this.#setUnfolded(node, node.unfolded === "no");
        else this.#pass(node);
    }

    /**
     * @param {OutlineNode} section
     * @param {boolean} unfolded
     */
    #setUnfolded(section, unfolded) {
        this.#tree.setUnfolded(section, unfolded);
        this.#list.refresh();
    }

    #unfoldActive() {
        const node = this.#tree.rows[this.#list.active];
        if (node.title === null) return;
        if (node.unfolded === "no") this.#setUnfolded(node, true);
        else this.#list.activate(this.#list.active + 1);
    }

    #foldActive() {
        const node = this.#tree.rows[this.#list.active];
        if (node.unfolded !== "no") this.#setUnfolded(node, false);
        else if (node.parent?.parent) this.#list.activate(this.#tree.rows.indexOf(node.parent));
    }

    /**
     * @param {number} index
     * @param {number} firstInSight
     * @returns {Row}
     */
    #describe(index, firstInSight) {
        const { story, playback, quiz } = this.#player;
        const node = this.#tree.rows[index];
        const isSection = node.title !== null;
        const title = quiz.hides(node.first)
            ? story.word("hidden-step")
            : (node.title ?? story.headline(node.first));
        const steps = node.first < node.last ? `${node.first}–${node.last}` : `${node.first}`;
        const holdsStep = node.first <= playback.step && playback.step <= node.last;
        const outdent = Math.max(0, this.#tree.rows[firstInSight].depth - MOST_INDENTS / 2);
        return {
            texts: ["", title, steps],
            kind: isSection ? "section" : "step",
            indent: clamp(node.depth - outdent, 0, MOST_INDENTS),
            attributes: {
                role: "treeitem",
                title,
                "aria-level": node.depth + 1,
                "aria-posinset": node.place + 1,
                "aria-setsize": node.parent?.children.length ?? 1,
                "aria-selected": holdsStep && node.unfolded === "no",
                "aria-expanded": isSection ? node.unfolded !== "no" : null,
            },
        };
    }
}
