// The places in a picture that stand for topics, to point at and to outline.
import { isVisible } from "./painter.js";
import { samplePath } from "./tween.js";

/** @import { Story } from "./story.js" */

/** In ems: the room around a text that belongs to it. */
const TEXT_ROOM = { side: 0.3, above: 1, below: 0.28, radius: 0.25, gap: 0.8 };

/**
 * @param {Mark} mark
 * @returns {Rect}
 */
export function boundsOf({ kind, at, text }) {
    const [x, y, size] = at;
    if (text) {
        const { side, above, below } = TEXT_ROOM;
        const width = (text.advance + 2 * side) * size;
        return { x: x - side * size, y: y - above * size, width, height: (above + below) * size };
    }
    if (kind === "box") return { x, y, width: at[2], height: at[3] };
    const xs = at.filter((_, i) => i % 2 === 0);
    const ys = at.filter((_, i) => i % 2 === 1);
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/**
 * @param {Rect} rect
 * @returns {Point}
 */
export function centerOf({ x, y, width, height }) {
    return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {Rect} a
 * @param {Rect} b
 */
export function overlap(a, b) {
    return (
        a.x <= b.x + b.width &&
        b.x <= a.x + a.width &&
        a.y <= b.y + b.height &&
        b.y <= a.y + a.height
    );
}

/**
 * @param {Rect} rect
 * @param {number} margin
 * @returns {Rect}
 */
export function grown({ x, y, width, height }, margin) {
    return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/**
 * @param {Target} target
 * @param {Rect} rect
 */
function widen(target, rect) {
    const right = Math.max(target.x + target.width, rect.x + rect.width);
    const bottom = Math.max(target.y + target.height, rect.y + rect.height);
    target.x = Math.min(target.x, rect.x);
    target.y = Math.min(target.y, rect.y);
    target.width = right - target.x;
    target.height = bottom - target.y;
}

/**
 * A label belongs to its box, and words that are near belong together.
 * @param {Target[]} targets Those of the mark's topic.
 * @param {Mark} mark
 */
function addTarget(targets, mark) {
    const rect = boundsOf(mark);
    const line = mark.kind === "path" && !mark.closed ? mark : null;
    const gap = mark.text ? mark.at[2] * TEXT_ROOM.gap : 0;
    const reach = { ...rect, x: rect.x - gap, width: rect.width + 2 * gap };
    const touched = line ? null : targets.find((other) => !other.line && overlap(other, reach));
    const radius = mark.text ? mark.at[2] * TEXT_ROOM.radius : mark.kind === "box" ? mark.at[4] : 0;
    if (!touched) {
        targets.push({ ...rect, topic: mark.topic, radius, line, isBare: mark.text !== null });
    } else if (!mark.text || distanceTo(touched, centerOf(rect)) > 0) {
        widen(touched, rect);
        touched.isBare &&= mark.text !== null;
    }
}

/**
 * @param {Mark[]} marks
 * @param {Story} story
 */
export function targetsOf(marks, story) {
    /** @type {Map<Topic, Target[]>} */
    const byTopic = new Map();
    for (const mark of marks) {
        if (!story.contents.glosses.entries[mark.topic] || !isVisible(mark)) continue;
        const targets = byTopic.get(mark.topic) ?? [];
        byTopic.set(mark.topic, targets);
        addTarget(targets, mark);
    }
    return [...byTopic.values()].flat();
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Point} point
 */
function distanceToStroke(from, to, { x, y }) {
    const [across, down] = [to.x - from.x, to.y - from.y];
    const along = ((x - from.x) * across + (y - from.y) * down) / (across ** 2 + down ** 2 || 1);
    const share = Math.max(0, Math.min(1, along));
    return Math.hypot(from.x + across * share - x, from.y + down * share - y);
}

/**
 * @param {Target} target
 * @param {Point} point
 */
function distanceTo({ x, y, width, height, line }, point) {
    if (line) {
        const points = samplePath(line.at);
        return Math.min(...points.slice(1).map((to, i) => distanceToStroke(points[i], to, point)));
    }
    const across = Math.max(0, x - point.x, point.x - x - width);
    return Math.hypot(across, Math.max(0, y - point.y, point.y - y - height));
}

/**
 * The smallest target under the point, or else the nearest within reach.
 * @param {Target[]} targets
 * @param {Point} point
 * @param {number} reach
 */
export function targetAt(targets, point, reach) {
    const near = grown({ ...point, width: 0, height: 0 }, reach);
    const candidates = targets
        .filter((target) => overlap(target, near))
        .map((target) => ({ target, distance: distanceTo(target, point) }))
        .filter(({ distance }) => distance <= reach)
        .sort((a, b) => a.distance - b.distance || areaOf(a.target) - areaOf(b.target));
    return candidates[0]?.target ?? null;
}

/** @param {Rect} rect */
function areaOf({ width, height }) {
    return width * height;
}

/**
 * Those that the keyboard visits: a line only if nothing else stands for its topic.
 * @param {Target[]} targets
 */
export function stopsAmong(targets) {
    const withArea = new Set(targets.filter(({ line }) => !line).map(({ topic }) => topic));
    return targets.filter(({ line, topic }) => !line || !withArea.has(topic));
}

/**
 * The next target along a line of reading, from left to right and then down.
 * @param {Target[]} targets
 * @param {Target | null} from
 * @param {1 | -1} direction
 */
export function targetAfter(targets, from, direction) {
    /** @type {Target[][]} */
    const lines = [];
    for (const target of [...targets].sort((a, b) => centerOf(a).y - centerOf(b).y)) {
        const line = lines.at(-1);
        const isLevel =
            line &&
            centerOf(target).y - centerOf(line[0]).y <= Math.min(target.height, line[0].height) / 3;
        if (isLevel) line.push(target);
        else lines.push([target]);
    }
    const ordered = lines.flatMap((line) => line.sort((a, b) => a.x - b.x));
    return ordered.at(from ? (ordered.indexOf(from) + direction) % ordered.length : 0) ?? null;
}

/**
 * The nearest target below or above, favouring those straight ahead.
 * @param {Target[]} targets
 * @param {Target} from
 * @param {1 | -1} direction
 */
export function targetBelow(targets, from, direction) {
    const start = centerOf(from);
    let best = { target: from, cost: Infinity };
    for (const target of targets) {
        const { x, y } = centerOf(target);
        const ahead = (y - start.y) * direction;
        const cost = ahead + 2 * Math.abs(x - start.x);
        if (ahead > from.height / 4 && cost < best.cost) best = { target, cost };
    }
    return best.target;
}
