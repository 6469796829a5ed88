// Keeps SVG elements in step with a list of marks.
import { makeSvg, setAttributes } from "./dom.js";

/** Text is set at one size and then scaled, so that browsers do not round its size or place. */
const TYPE_SIZE = 100;

/** @typedef {{element: SVGElement, mark: Mark | null, clip: SVGElement | null}} Painted */

/** @param {Color} color */
function cssColor([red, green, blue, alpha]) {
    return alpha > 0 ? `rgba(${red},${green},${blue},${alpha})` : "none";
}

/** @param {Mark} mark */
export function isVisible(mark) {
    return mark.fill[3] > 0 || (mark.stroke[3] > 0 && mark.lineWidth > 0);
}

/** @param {Mark} mark */
export function pathData({ at, closed }) {
    return `M${at[0]} ${at[1]}C${at.slice(2).join(" ")}${closed ? "Z" : ""}`;
}

/** @param {ShapedText["pieces"][number]} piece */
function makePiece({ string, font, start, width, backward }) {
    const element = makeSvg("text", { class: font, x: start * TYPE_SIZE, "font-size": TYPE_SIZE });
    if (width > 0) setAttributes(element, { textLength: width * TYPE_SIZE });
    if (backward) setAttributes(element, { direction: "rtl", "unicode-bidi": "bidi-override" });
    element.textContent = string;
    return element;
}

/** @param {Mark} mark */
function makeShape({ kind, text }) {
    if (!text) return makeSvg(kind === "box" ? "rect" : "path");
    if (text.pieces.length === 1) return makePiece(text.pieces[0]);
    const group = makeSvg("g");
    group.append(...text.pieces.map(makePiece));
    return group;
}

/**
 * @param {SVGElement} element
 * @param {Mark} mark
 */
function updateShape(element, mark) {
    const fill = cssColor(mark.fill);
    if (mark.kind === "text") {
        const [x, y, size] = mark.at;
        const scale = size / TYPE_SIZE;
        setAttributes(element, { fill, transform: `matrix(${scale} 0 0 ${scale} ${x} ${y})` });
        return;
    }
    setAttributes(element, { fill, stroke: cssColor(mark.stroke), "stroke-width": mark.lineWidth });
    if (mark.dash > 0) setAttributes(element, { "stroke-dasharray": mark.dash });
    if (mark.kind === "path") {
        setAttributes(element, { d: pathData(mark) });
        return;
    }
    const [x, y, width, height, rx] = mark.at;
    setAttributes(element, { x, y, width: Math.max(0, width), height: Math.max(0, height) });
    setAttributes(element, { rx: Math.max(0, rx) });
    // In the other formats, a rounded box's dashes start at the far end of its top side.
    if (mark.dash > 0) setAttributes(element, { "stroke-dashoffset": rx > 0 ? 2 * rx - width : 0 });
}

/**
 * The same for marks that one element can show in turn without being laid out again.
 * @param {Mark} mark
 */
function formOf({ kind, at, dash, text }) {
    return JSON.stringify([kind, at, dash, text]);
}

export class Painter {
    #layer;
    #clips;
    #clipsMade = 0;
    /** @type {Map<object, Painted>} */
    #painted = new Map();

    /**
     * @param {Element} layer
     * @param {Element} clips
     */
    constructor(layer, clips) {
        this.#layer = layer;
        this.#clips = clips;
    }

    /** @param {Mark[]} marks Back to front. */
    draw(marks) {
        const earlier = this.#painted;
        const visible = marks.filter(isVisible);
        if (!visible.some(({ key }) => earlier.has(key))) this.#handOver(visible);
        this.#painted = new Map();
        for (const mark of visible) {
            const painted = earlier.get(mark.key) ?? {
                element: makeShape(mark),
                mark: null,
                clip: null,
            };
            earlier.delete(mark.key);
            this.#painted.set(mark.key, painted);
            if (painted.mark === mark) continue;
            painted.mark = mark;
            updateShape(painted.element, mark);
            this.#clip(painted, mark);
        }
        for (const { element, clip } of earlier.values()) {
            element.remove();
            clip?.remove();
        }
        let next = this.#layer.firstChild;
        for (const { element } of this.#painted.values()) {
            if (element === next) next = next.nextSibling;
            else this.#layer.insertBefore(element, next);
        }
    }

    /**
     * After a jump all keys are new, but much of the picture is as it was and keeps its elements.
     * @param {Mark[]} marks
     */
    #handOver(marks) {
        const keys = new Map(marks.map((mark) => [formOf(mark), mark.key]));
        for (const [key, painted] of [...this.#painted]) {
            const heir = painted.mark && keys.get(formOf(painted.mark));
            if (!heir || this.#painted.has(heir)) continue;
            this.#painted.delete(key);
            this.#painted.set(heir, painted);
        }
    }

    /**
     * @param {Painted} painted
     * @param {Mark} mark
     */
    #clip(painted, mark) {
        if (!mark.clip) {
            if (painted.clip) painted.element.removeAttribute("clip-path");
            painted.clip?.remove();
            painted.clip = null;
            return;
        }
        if (!painted.clip) {
            painted.clip = makeSvg("clipPath", { id: `clip-${this.#clipsMade++}` });
            this.#clips.append(painted.clip);
            setAttributes(painted.element, { "clip-path": `url(#${painted.clip.id})` });
        }
        // A clip is in the coordinates of its element, which for a text are its own.
        const [x, y, size] = mark.text ? mark.at : [0, 0, TYPE_SIZE];
        const transform = `scale(${TYPE_SIZE / (size || 1)}) translate(${-x} ${-y})`;
        painted.clip.replaceChildren(makeSvg("rect", { ...mark.clip, transform }));
    }
}
