// Turns the mouse and fingers on the stage into taps, swipes, pans and zooms.

/** @import { Stage } from "./stage.js" */

/** In pixels. */
const TAP_SLACK = 6;
const SWIPE_LENGTH = 40;
const WHEEL_LINE = 16;
const WHEEL_DOUBLING = 300;
const PINCH_WHEEL_DOUBLING = 70;

/**
 * @typedef {object} GestureActions
 * @property {(event: PointerEvent) => void} tap
 * @property {(event: PointerEvent | null) => void} hover
 * @property {(direction: number) => void} swipe
 */

/** @param {Point[]} points One or two. */
function spreadOf([first, second = first]) {
    return {
        middle: { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 },
        distance: Math.hypot(first.x - second.x, first.y - second.y),
    };
}

/**
 * The wheel is left to a page around the player, except over a figure or a zoomed picture.
 * @param {HTMLElement} element
 * @param {Stage} stage
 */
function followWheel(element, stage) {
    const { viewport } = stage;
    const turn = (/** @type {WheelEvent} */ event) => {
        if (!event.ctrlKey && !stage.isFigure && !viewport.isZoomed) return;
        event.preventDefault();
        const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
        const [across, down] = [event.deltaX * unit, event.deltaY * unit];
        // A touchpad's pinch comes as small turns with Ctrl.
        const isPinch = event.ctrlKey && Math.abs(down) < PINCH_WHEEL_DOUBLING / 2;
        const doubling = isPinch ? PINCH_WHEEL_DOUBLING : WHEEL_DOUBLING;
        if (Math.abs(across) > Math.abs(down)) viewport.panBy(-across, 0);
        else viewport.zoomBy(2 ** (-down / doubling), viewport.toPicture(event));
    };
    element.addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {HTMLElement} element
 * @param {Stage} stage
 * @param {GestureActions} actions
 */
export function followGestures(element, stage, actions) {
    const { viewport } = stage;
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let start = { x: 0, y: 0 };
    /** @type {"tap" | "drag" | "pinch"} */
    let gesture = "tap";

    element.addEventListener("pointerdown", (event) => {
        if (event.button !== 0) return;
        if (event.isPrimary) pointers.clear();
        start = { x: event.x, y: event.y };
        pointers.set(event.pointerId, start);
        gesture = pointers.size > 1 ? "pinch" : "tap";
        if (viewport.isZoomed) element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
        if (event.buttons === 0) pointers.delete(event.pointerId);
        if (!pointers.has(event.pointerId)) return actions.hover(event);
        if (gesture === "tap" && spreadOf([start, event]).distance < TAP_SLACK) return;
        if (gesture === "tap") gesture = "drag";
        const before = spreadOf([...pointers.values()]);
        pointers.set(event.pointerId, { x: event.x, y: event.y });
        const { middle, distance } = spreadOf([...pointers.values()]);
        viewport.panBy(middle.x - before.middle.x, middle.y - before.middle.y);
        if (before.distance > 0)
            viewport.zoomBy(distance / before.distance, viewport.toPicture(middle));
    });
    element.addEventListener("pointerup", (event) => {
        if (!pointers.delete(event.pointerId)) return;
        const across = event.x - start.x;
        const isSwipe = Math.abs(across) > Math.max(SWIPE_LENGTH, Math.abs(event.y - start.y));
        const maySwipe = event.pointerType !== "mouse" && !viewport.isZoomed && !stage.isFigure;
        if (gesture === "tap") actions.tap(event);
        else if (gesture === "drag" && isSwipe && maySwipe) actions.swipe(-Math.sign(across));
    });
    element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    element.addEventListener("pointerleave", () => actions.hover(null));
    followWheel(element, stage);
}
