// A step's frame at any time, as scene/tween.c makes it. Which shape becomes which, when, and with
// what easing is all in the data.

const LENGTH_SAMPLES = 12;

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
function lerp(from, to, share) {
    return from + (to - from) * share;
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
function lerpEach(from, to, share) {
    return to.map((value, i) => lerp(from[i], value, share));
}

/**
 * @param {number[]} easing Evenly spaced samples.
 * @param {Phase} phase
 * @param {number} time
 */
function progress(easing, [start, end], time) {
    if (time <= start) return 0;
    if (time >= end) return 1;
    const place = ((time - start) / (end - start)) * (easing.length - 1);
    return lerp(easing[Math.floor(place)], easing[Math.ceil(place)], place % 1);
}

/**
 * @param {Color} color
 * @param {number} opacity
 */
function faded([red, green, blue, alpha], opacity) {
    return [red, green, blue, alpha * opacity];
}

/**
 * @param {Color} from
 * @param {Color} to
 * @param {number} share
 */
function blend(from, to, share) {
    return lerpEach(from[3] > 0 ? from : faded(to, 0), to[3] > 0 ? to : faded(from, 0), share);
}

/**
 * @param {Mark} mark
 * @param {Motion} motion
 * @param {number} share
 */
function displace(mark, { away, within }, share) {
    if (share <= 0) return;
    const scale = lerp(1, away.scale, share);
    const shift = [away.x * share, away.y * share];
    const coordinates = mark.kind === "path" ? mark.at.length : 2;
    mark.at = mark.at.map((value, i) => value * scale + (i < coordinates ? shift[i % 2] : 0));
    mark.lineWidth *= scale;
    mark.clip = within;
}

/**
 * The part before `t` of the cubic segment that starts at `at[start]`, by De Casteljau's
 * construction.
 * @param {number[]} at
 * @param {number} start
 * @param {number} t
 */
function cutSegment(at, start, t) {
    const cut = at.slice(start, start + 8);
    for (let level = 2; level < 8; level += 2) {
        for (let i = 7; i >= level; i--) cut[i] = lerp(cut[i - 2], cut[i], t);
    }
    return cut;
}

/**
 * Points along a path, both ends among them.
 * @param {number[]} at
 * @returns {Point[]}
 */
export function samplePath(at) {
    const points = [{ x: at[0], y: at[1] }];
    for (let start = 0; start + 2 < at.length; start += 6) {
        for (let i = 1; i <= LENGTH_SAMPLES; i++) {
            const [x, y] = cutSegment(at, start, i / LENGTH_SAMPLES).slice(6);
            points.push({ x, y });
        }
    }
    return points;
}

/**
 * @param {number[]} at
 * @param {number} share
 */
function trimmed(at, share) {
    const points = samplePath(at);
    const lengths = points
        .slice(1)
        .map(({ x, y }, i) => Math.hypot(x - points[i].x, y - points[i].y));
    let wanted = lengths.reduce((sum, length) => sum + length, 0) * share;
    for (const [i, length] of lengths.entries()) {
        if (length > wanted) {
            const start = Math.floor(i / LENGTH_SAMPLES) * 6;
            const t = ((i % LENGTH_SAMPLES) + wanted / length) / LENGTH_SAMPLES;
            return [...at.slice(0, start), ...cutSegment(at, start, t)];
        }
        wanted -= length;
    }
    return at;
}

/**
 * @param {Track} track
 * @param {number} time From 0 to 1.
 * @param {Contents} contents
 * @returns {Mark}
 */
export function markAt({ role, mark: resting, start, motion }, time, { easing, gentleEasing }) {
    if (!motion) return resting;
    const mark = { ...resting };
    const moved = progress(easing, motion.move, time);
    if (start) {
        const tinted = progress(gentleEasing, motion.tint, time);
        mark.at = lerpEach(start.at, mark.at, moved);
        mark.fill = blend(start.fill, mark.fill, tinted);
        mark.stroke = blend(start.stroke, mark.stroke, tinted);
        mark.lineWidth = lerp(start.lineWidth, mark.lineWidth, tinted);
    } else {
        displace(mark, motion, role === "leaves" ? moved : 1 - moved);
    }
    if (role === "changes") return mark;

    const share = progress(motion.drawn ? easing : gentleEasing, motion.fade, time);
    if (motion.drawn && mark.kind === "path" && share > 0 && share < 1) {
        mark.at = trimmed(mark.at, share);
    } else {
        const opacity = role === "leaves" ? 1 - share : share;
        mark.fill = faded(mark.fill, opacity);
        mark.stroke = faded(mark.stroke, opacity);
    }
    return mark;
}
