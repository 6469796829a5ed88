// Which part of a picture the stage shows.
import { clamp, Signal } from "./dom.js";
import { centerOf } from "./targets.js";

/** In pixels. */
const LARGEST_TYPE = 120;
const FITTED_FIGURE_TYPE = 28;
const LEGIBLE_TYPE = { least: 7, comfortable: 15 };

export class Viewport {
    changed = new Signal();

    #element;
    #size = { width: 1, height: 1 };
    #typeSize = 1;
    #isFigure = false;
    #center = { x: 0, y: 0 };
    /** 1 shows the whole. */
    #zoom = 1;
    #room = { width: 1, height: 1 };

    /** @param {HTMLElement} element */
    constructor(element) {
        this.#element = element;
        this.#measure();
        new ResizeObserver(() => {
            this.#measure();
            this.#settle();
        }).observe(element);
    }

    get isZoomed() {
        return this.#zoom > 1;
    }

    /** Pixels to a unit of the picture. */
    get scale() {
        const { width, height } = this.#room;
        const fitting = Math.min(width / this.#size.width, height / this.#size.height);
        const most = this.#isFigure ? FITTED_FIGURE_TYPE / this.#typeSize : Infinity;
        return Math.min(fitting, most) * this.#zoom;
    }

    /** @returns {Rect} In the picture's units. */
    get shown() {
        const width = this.#room.width / this.scale;
        const height = this.#room.height / this.scale;
        return { x: this.#center.x - width / 2, y: this.#center.y - height / 2, width, height };
    }

    /**
     * Shows a whole picture, or part of a figure that could not be read as a whole.
     * @param {[width: number, height: number]} size
     * @param {number} typeSize Of its usual text.
     * @param {Point | null} interest Where a figure starts; null for the steps.
     */
    open([width, height], typeSize, interest) {
        this.#measure();
        this.#size = { width, height };
        this.#typeSize = typeSize;
        this.#isFigure = interest !== null;
        this.#zoom = 1;
        if (interest && this.scale * typeSize < LEGIBLE_TYPE.least) {
            this.#zoom = LEGIBLE_TYPE.comfortable / (this.scale * typeSize);
            this.#center = { ...interest };
        }
        this.#settle();
    }

    fit() {
        this.#zoom = 1;
        this.#settle();
    }

    /**
     * @param {number} factor
     * @param {Point} fixed The point of the picture that stays in place.
     */
    zoomBy(factor, fixed = this.#center) {
        const most = Math.max(1, (this.#zoom * LARGEST_TYPE) / (this.scale * this.#typeSize));
        const zoom = clamp(this.#zoom * factor, 1, most);
        const share = this.#zoom / zoom;
        this.#center = {
            x: fixed.x + (this.#center.x - fixed.x) * share,
            y: fixed.y + (this.#center.y - fixed.y) * share,
        };
        this.#zoom = zoom < 1.001 ? 1 : zoom;
        this.#settle();
    }

    /**
     * Drags the picture by so many pixels.
     * @param {number} across
     * @param {number} down
     */
    panBy(across, down) {
        const { x, y } = this.#center;
        this.#center = { x: x - across / this.scale, y: y - down / this.scale };
        this.#settle();
    }

    /**
     * Brings a part of the picture to the middle, unless it is in sight.
     * @param {Rect} rect
     */
    reveal(rect) {
        const { x, y, width, height } = this.shown;
        const isInSight =
            rect.x >= x &&
            rect.x + rect.width <= x + width &&
            rect.y >= y &&
            rect.y + rect.height <= y + height;
        if (isInSight) return;
        this.#center = centerOf(rect);
        this.#settle();
    }

    /**
     * @param {Point} client A point of the window.
     * @returns {Point}
     */
    toPicture(client) {
        const corner = this.#element.getBoundingClientRect();
        const { x, y } = this.shown;
        return {
            x: x + (client.x - corner.x) / this.scale,
            y: y + (client.y - corner.y) / this.scale,
        };
    }

    /**
     * @param {Rect} rect
     * @returns {Rect} In pixels, from the stage's corner.
     */
    toStage(rect) {
        const { scale, shown } = this;
        const [x, y] = [(rect.x - shown.x) * scale, (rect.y - shown.y) * scale];
        return { x, y, width: rect.width * scale, height: rect.height * scale };
    }

    #measure() {
        const { width, height } = this.#element.getBoundingClientRect();
        this.#room = { width: Math.max(1, width), height: Math.max(1, height) };
    }

    /** Keeps the picture on the stage: centred where it is the smaller, and else with no gap. */
    #settle() {
        const keep = (
            /** @type {number} */ at,
            /** @type {number} */ seen,
            /** @type {number} */ whole,
        ) => (seen >= whole ? whole / 2 : clamp(at, seen / 2, whole - seen / 2));
        const { width, height } = this.shown;
        this.#center = {
            x: keep(this.#center.x, width, this.#size.width),
            y: keep(this.#center.y, height, this.#size.height),
        };
        this.changed.send();
    }
}
