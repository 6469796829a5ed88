// A list of any length, of which only the rows in sight are in the document.
import { clamp, make, onKeys, setAttributes } from "./dom.js";

const SPARE_ROWS = 2;
const INDENT_PIXELS = 12;

/**
 * @typedef {object} Row
 * @property {[lead: string, name: string, aside: string]} texts
 * @property {Record<string, string | number | boolean | null>} attributes
 * @property {string} kind Its class.
 * @property {number} indent
 */

/**
 * @typedef {object} ListRows
 * @property {() => number} count
 * @property {(index: number, firstInSight: number) => Row} describe
 * @property {(index: number, isOnLead: boolean) => void} choose
 */

export class List {
    /** The row that keys act on. */
    active = 0;

    #element;
    #rows;
    #sheet = make("div", "sheet");
    #wantedRow = -1;
    #isDue = false;
    /** In pixels. They are kept, since asking for them makes the browser lay out the page. */
    #room = 0;
    #rowHeight = 1;
    #top = 0;

    /**
     * @param {HTMLElement} element
     * @param {ListRows} rows
     */
    constructor(element, rows) {
        this.#element = element;
        this.#rows = rows;
        this.#sheet.role = "none";
        element.append(this.#sheet);
        element.addEventListener("scroll", () => {
            if (element.scrollTop === this.#top) return;
            this.#top = element.scrollTop;
            this.#draw();
        });
        new ResizeObserver(() => {
            // The details must not cover the active row as they open.
            const depth = this.active * this.#rowHeight - this.#top;
            if (depth >= 0 && depth < this.#room) this.#wantedRow = this.active;
            this.#room = element.clientHeight;
            this.#rowHeight = parseFloat(getComputedStyle(element).getPropertyValue("--row"));
            this.#top = element.scrollTop;
            this.#draw();
        }).observe(element);
        // A click leaves the focus alone, so that the arrows go on stepping.
        this.#sheet.addEventListener("mousedown", (event) => event.preventDefault());
        this.#sheet.addEventListener("click", (event) => {
            const part = /** @type {Element} */ (event.target);
            const row = part.closest(".row");
            if (!row) return;
            this.active = Number(row.getAttribute("data-index"));
            rows.choose(this.active, part.matches(".lead"));
        });
        onKeys(element, {
            ArrowDown: () => this.activate(this.active + 1),
            ArrowUp: () => this.activate(this.active - 1),
            Home: () => this.activate(0),
            End: () => this.activate(rows.count() - 1),
            Enter: () => rows.choose(this.active, false),
        });
    }

    /**
     * Also scrolls to the row.
     * @param {number} index
     */
    activate(index) {
        this.active = clamp(index, 0, this.#rows.count() - 1);
        this.#wantedRow = this.active;
        this.refresh();
    }

    /** Draws the rows again, once for any number of calls in a row. */
    refresh() {
        if (this.#isDue) return;
        this.#isDue = true;
        const draw = () => {
            this.#isDue = false;
            this.#draw();
        };
        // Rows that are all new cost as much as the picture, which should not wait a frame for them.
        const distance = Math.abs(this.#wantedRow * this.#rowHeight - this.#top);
        const isFar = this.#room > 0 && this.#wantedRow >= 0 && distance > 2 * this.#room;
        if (isFar && document.activeElement !== this.#element)
            requestAnimationFrame(() => requestAnimationFrame(draw));
        else queueMicrotask(draw);
    }

    #draw() {
        const [room, height, count] = [this.#room, this.#rowHeight, this.#rows.count()];
        if (room === 0) return;
        const scrolls = this.#wantedRow >= 0;
        if (scrolls) {
            const top = this.#wantedRow * height;
            const margin = Math.round(clamp((room - height) / 2, 0, 2 * height));
            this.#top = clamp(this.#top, top + height + margin - room, top - margin);
            this.#wantedRow = -1;
        }
        this.#top = clamp(this.#top, 0, count * height - room);
        const first = Math.floor(this.#top / height);
        const start = Math.max(0, first - SPARE_ROWS);
        const end = Math.min(count, Math.ceil((this.#top + room) / height) + SPARE_ROWS);
        const { children } = this.#sheet;
        while (children.length > end - start) children[end - start].remove();
        while (children.length < end - start) {
            const parts = ["lead", "name", "aside"].map((part) => make("span", part, ""));
            this.#sheet.append(make("div", "row", ...parts));
        }
        for (let index = start; index < end; index++) {
            this.#fill(children[index - start], index, this.#rows.describe(index, first));
        }
        this.#sheet.style.height = `${count * height}px`;
        this.#sheet.style.paddingTop = `${start * height}px`;
        const isActiveShown = this.active >= start && this.active < end;
        setAttributes(this.#element, {
            "aria-activedescendant": isActiveShown ? `${this.#element.id}-${this.active}` : null,
        });
        if (scrolls) this.#element.scrollTop = this.#top;
    }

    /**
     * @param {Element} element
     * @param {number} index
     * @param {Row} row
     */
    #fill(element, index, { texts, attributes, kind, indent }) {
        const classes = `row ${kind}${index === this.active ? " active" : ""}`;
        const id = `${this.#element.id}-${index}`;
        setAttributes(element, { ...attributes, class: classes, id, "data-index": index });
        /** @type {HTMLElement} */ (element).style.paddingLeft = `${indent * INDENT_PIXELS}px`;
        for (const [i, text] of texts.entries()) {
            const node = /** @type {Text} */ (element.children[i].firstChild);
            if (node.data !== text) node.data = text;
        }
    }
}
