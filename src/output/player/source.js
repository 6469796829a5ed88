// The source text, with the marked topic's part of it lit.
import { byId, make } from "./dom.js";

/** @import { Player } from "./main.js" */
/** @import { Story } from "./story.js" */

/** In bytes: how much is shown on each side of a marked part, and of each of its ends. */
const EXCERPT_REACH = 60;
const SOURCE_REACH = 20000;
const LINE_FEED = 10;

/**
 * The start of the character that holds this byte.
 * @param {Story} story
 * @param {number} offset
 */
function characterStart({ source }, offset) {
    let start = Math.max(0, Math.min(source.length, offset));
    while (start > 0 && (source[start] & 0xc0) === 0x80) start--;
    return start;
}

/**
 * The text before a span, the span, and the text after it, each cut short past `reach`.
 * @param {Story} story
 * @param {Span} span
 * @param {number} reach
 */
function textAround(story, { offset, length }, reach) {
    const end = offset + length;
    const slice = (/** @type {number} */ from, /** @type {number} */ to) =>
        story.sourceText(characterStart(story, from), characterStart(story, to));
    const isLong = length > 2 * reach;
    return [
        (offset > reach ? "…" : "") + slice(offset - reach, offset),
        isLong
            ? `${slice(offset, offset + reach)} … ${slice(end - reach, end)}`
            : slice(offset, end),
        slice(end, end + reach) + (end + reach < story.source.length ? "…" : ""),
    ];
}

/**
 * A span within its lines.
 * @param {Story} story
 * @param {Span} span
 */
export function makeExcerpt(story, span) {
    const [before, text, after] = textAround(story, span, EXCERPT_REACH);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    const endsLine = story.source[span.offset + span.length - 1] === LINE_FEED;
    return make(
        "pre",
        "excerpt",
        lead,
        make("mark", "", text),
        endsLine ? "" : after.split("\n")[0],
    );
}

/** @param {Player} player */
export function setUpSource({ story, marking }) {
    const element = byId("source-text");
    let span = { offset: 0, length: 0 };
    const draw = () => {
        if (element.clientHeight === 0) return;
        const marked = story.gloss(marking.leading)?.span;
        span = marked?.length ? marked : { offset: span.offset, length: 0 };
        const [before, text, after] = textAround(story, span, SOURCE_REACH);
        const mark = make("mark", "", text);
        element.replaceChildren(before, mark, after);
        const top = mark.offsetTop - element.scrollTop;
        const isOutOfSight = top < 0 || top > element.clientHeight - mark.offsetHeight;
        if (text && isOutOfSight) element.scrollTop = mark.offsetTop - element.clientHeight / 4;
    };
    marking.changed.listen(draw);
    new ResizeObserver(draw).observe(element);
}
