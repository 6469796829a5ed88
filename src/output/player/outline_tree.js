// An outline as a tree whose leaves are the steps, with the rows that are unfolded.

/**
 * @typedef {object} OutlineNode
 * @property {string | null} title Null for a step.
 * @property {number} first
 * @property {number} last
 * @property {number} depth
 * @property {OutlineNode | null} parent
 * @property {OutlineNode[]} children
 * @property {number} place Among its parent's children.
 * @property {"no" | "by hand" | "for the step"} unfolded
 */

/**
 * @param {OutlineNode | null} parent
 * @param {string | null} title
 * @param {number} first
 * @param {number} last
 */
function addOutlineNode(parent, title, first, last) {
    const [depth, place] = parent ? [parent.depth + 1, parent.children.length] : [-1, 0];
    /** @type {OutlineNode} */
    const node = { title, first, last, depth, parent, place, children: [], unfolded: "no" };
    parent?.children.push(node);
    return node;
}

export class OutlineTree {
    /** @type {OutlineNode[]} */
    rows = [];

    #root;
    /** @type {OutlineNode[]} */
    #steps = [];
    /** @type {OutlineNode[]} */
    #revealed = [];

    /**
     * @param {PackedSection[]} sections
     * @param {number} first
     * @param {number} last
     */
    constructor(sections, first, last) {
        this.#root = addOutlineNode(null, "", first, last);
        let open = this.#root;
        let next = 0;
        for (let step = first; step <= last; step++) {
            while (open.parent && open.last < step) open = open.parent;
            for (; next < sections.length && sections[next][2] <= step; next++) {
                const [title, depth, start, furtherSteps] = sections[next];
                while (open.parent && open.depth >= depth) open = open.parent;
                open = addOutlineNode(open, title, start, start + furtherSteps);
            }
            this.#steps.push(addOutlineNode(open, null, step, step));
        }
        this.#listRows();
    }

    /**
     * The sections around a step, from the outermost, and then the step itself.
     * @param {number} step
     */
    pathTo(step) {
        const path = [];
        for (let node = this.#steps[step - this.#root.first]; node.parent; node = node.parent) {
            path.push(node);
        }
        return path.reverse();
    }

    /**
     * The step's own row, or the folded section that hides it.
     * @param {number} step
     */
    rowOf(step) {
        return /** @type {OutlineNode} */ (
            this.pathTo(step).find((node) => node.unfolded === "no")
        );
    }

    /**
     * @param {OutlineNode} section
     * @param {boolean} unfolded
     */
    setUnfolded(section, unfolded) {
        section.unfolded = unfolded ? "by hand" : "no";
        this.#listRows();
    }

    /**
     * Unfolds sections, and folds those that were unfolded only in this way before.
     * @param {OutlineNode[]} sections
     */
    reveal(sections) {
        for (const node of this.#revealed) {
            if (node.unfolded === "for the step") node.unfolded = "no";
        }
        this.#revealed = sections.filter((node) => node.unfolded === "no");
        for (const node of this.#revealed) node.unfolded = "for the step";
        this.#listRows();
    }

    #listRows() {
        this.rows = [];
        const pending = [...this.#root.children].reverse();
        for (let node = pending.pop(); node; node = pending.pop()) {
            this.rows.push(node);
            if (node.unfolded === "no") continue;
            for (let i = node.children.length - 1; i >= 0; i--) pending.push(node.children[i]);
        }
    }
}
