// The token list, with lines and columns. It follows the steps.
import { byId } from "./dom.js";
import { List } from "./list.js";

/** @import { Row } from "./list.js" */
/** @import { Player } from "./main.js" */

/** In bytes; a row has room for less. */
const LONGEST_TOKEN_SHOWN = 200;

/**
 * @param {Player} player
 * @param {number} index
 * @returns {Row}
 */
function describeToken({ story, marking, playback }, index) {
    const { tokens } = story.contents;
    const [topic, kind, line, column, offset, length] = tokens[index];
    const text = story.sourceText(offset, offset + Math.min(length, LONGEST_TOKEN_SHOWN));
    const place = line > 0 ? story.word("place", { line, column }) : "";
    const isAhead = story.jumpOf(topic) > playback.step;
    return {
        texts: [kind, text, place],
        kind: `token${marking.marked.has(topic) ? " marked" : ""}${isAhead ? " ahead" : ""}`,
        indent: 0,
        attributes: {
            role: "option",
            title: line > 0 ? story.word("place-in-words", { line, column }) : null,
            "aria-posinset": index + 1,
            "aria-setsize": tokens.length,
            "aria-selected": topic !== 0 && topic === marking.chosen,
        },
    };
}

/** @param {Player} player */
export function setUpTokens(player) {
    const { story, marking, playback } = player;
    const { tokens } = story.contents;
    const list = new List(byId("token-list"), {
        count: () => tokens.length,
        describe: (index) => describeToken(player, index),
        choose: (index) => marking.choose(tokens[index][0]),
    });
    playback.stepped.listen(() => {
        const isReached = (/** @type {number} */ jump) => jump >= 0 && jump <= playback.step;
        if (story.jumpOf(marking.chosen) === playback.step) list.refresh();
        else list.activate(tokens.findLastIndex(([topic]) => isReached(story.jumpOf(topic))));
    });
    marking.changed.listen(() => list.refresh());
    marking.chose.listen(() => {
        const first = tokens.findIndex(([topic]) => marking.marked.has(topic));
        if (first >= 0) list.activate(first);
    });
}
