// A list of any length, of which only the rows in sight are in the document.
import { clamp, make, onKeys, setAttributes } from "./dom.js";

const SPARE_ROWS = 4;

/**
 * @typedef {object} ListRows
 * @property {() => number} count
 * @property {(index: number, firstInSight: number) => HTMLElement} make
 * @property {(index: number, part: Element | null) => void} choose
 */

export class List {
    /** The row that keys act on. */
    active = 0;

    #element;
    #rows;
    #sheet = make("div", "sheet");
    #wantedRow = -1;
    #isDue = false;

    /**
     * @param {HTMLElement} element
     * @param {ListRows} rows
     */
    constructor(element, rows) {
        this.#element = element;
        this.#rows = rows;
        this.#sheet.role = "none";
        element.append(this.#sheet);
        element.addEventListener("scroll", () => this.#draw());
        new ResizeObserver(() => this.#draw()).observe(element);
        // A click leaves the focus alone, so that the arrows go on stepping.
        this.#sheet.addEventListener("mousedown", (event) => event.preventDefault());
        this.#sheet.addEventListener("click", (event) => {
            this.active = this.rowAt(event);
            rows.choose(this.active, /** @type {Element} */ (event.target));
        });
        onKeys(element, {
            ArrowDown: () => this.activate(this.active + 1),
            ArrowUp: () => this.activate(this.active - 1),
            Home: () => this.activate(0),
            End: () => this.activate(rows.count() - 1),
            Enter: () => rows.choose(this.active, null),
        });
    }

    get #rowHeight() {
        return parseFloat(getComputedStyle(this.#element).getPropertyValue("--row"));
    }

    /** @param {MouseEvent} event */
    rowAt(event) {
        const row = (event.clientY - this.#sheet.getBoundingClientRect().top) / this.#rowHeight;
        return clamp(Math.floor(row), 0, this.#rows.count() - 1);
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
        queueMicrotask(() => {
            this.#isDue = false;
            this.#draw();
        });
    }

    #draw() {
        const element = this.#element;
        const [room, height, count] = [element.clientHeight, this.#rowHeight, this.#rows.count()];
        if (room === 0) return;
        this.#sheet.style.height = `${count * height}px`;
        if (this.#wantedRow >= 0) {
            const top = this.#wantedRow * height;
            const margin = clamp((room - height) / 2, 0, 2 * height);
            element.scrollTop = clamp(
                element.scrollTop,
                top + height + margin - room,
                top - margin,
            );
            this.#wantedRow = -1;
        }
        const first = Math.floor(element.scrollTop / height);
        const end = Math.min(count, Math.ceil((element.scrollTop + room) / height) + SPARE_ROWS);
        const made = [];
        for (let index = Math.max(0, first - SPARE_ROWS); index < end; index++) {
            const row = this.#rows.make(index, Math.min(first, count - 1));
            row.id = `${element.id}-${index}`;
            row.style.top = `${index * height}px`;
            row.classList.toggle("active", index === this.active);
            made.push(row);
        }
        this.#sheet.replaceChildren(...made);
        setAttributes(element, { "aria-activedescendant": `${element.id}-${this.active}` });
    }
}
