// The token list, with lines and columns.
import { byId, make, setAttributes } from "./dom.js";
import { List } from "./list.js";

/** @import { Player } from "./main.js" */

/** In bytes; a row has room for less. */
const LONGEST_TOKEN_SHOWN = 200;

/**
 * @param {Player} player
 * @param {number} index
 */
function makeTokenRow({ story, marking }, index) {
    const { tokens } = story.contents;
    const [topic, kind, line, column, offset, length] = tokens[index];
    const text = story.sourceText(offset, offset + Math.min(length, LONGEST_TOKEN_SHOWN));
    const place = line > 0 ? story.word("place", { line, column }) : "";
    const parts = [
        make("span", "kind", kind),
        make("span", "name code", text),
        make("span", "aside", place),
    ];
    const row = make("div", marking.marked.has(topic) ? "row marked" : "row", ...parts);
    setAttributes(row, {
        role: "option",
        "aria-posinset": index + 1,
        "aria-setsize": tokens.length,
        "aria-selected": topic !== 0 && topic === marking.chosen,
    });
    if (line > 0) row.ariaLabel = story.word("token", { kind, text, line, column });
    return row;
}

/** @param {Player} player */
export function setUpTokens(player) {
    const { story, marking } = player;
    const { tokens } = story.contents;
    const list = new List(byId("token-list"), {
        count: () => tokens.length,
        make: (index) => makeTokenRow(player, index),
        choose: (index) => marking.choose(tokens[index][0]),
    });
    marking.changed.listen(() => list.refresh());
    marking.chose.listen(() => {
        const first = tokens.findIndex(([topic]) => marking.marked.has(topic));
        if (first >= 0) list.activate(first);
    });
}
