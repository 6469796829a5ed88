// The link to a step: #step=12.
import { announce, byId } from "./dom.js";

/** @import { Player } from "./main.js" */

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MILLISECONDS = 350;
const NOTICE_MILLISECONDS = 1500;

/** Null if the address names none. */
export function stepInAddress() {
    const digits = /^#step=(\d+)$/.exec(location.hash)?.[1];
    return digits ? Number(digits) : null;
}

/** @param {Player} player */
export function setUpAddress({ story, playback }) {
    const link = /** @type {HTMLAnchorElement} */ (byId("counter"));
    // A page that was written into its frame has no address of its own.
    if (location.protocol === "about:") return link.removeAttribute("href");
    const address = () => new URL(`#step=${playback.step}`, location.href).href;
    let timer = 0;
    playback.stepped.listen(() => {
        link.href = address();
        clearTimeout(timer);
        if (playback.step === (stepInAddress() ?? story.first)) return;
        timer = setTimeout(
            () => history.replaceState(null, "", address()),
            ADDRESS_DELAY_MILLISECONDS,
        );
    });
    addEventListener("hashchange", () => playback.go(stepInAddress() ?? story.first));

    link.title = story.word("link");
    link.addEventListener("click", (event) => {
        event.preventDefault();
        history.replaceState(null, "", address());
        const tell = (/** @type {string} */ text) => {
            announce(text);
            byId("notice").textContent = text;
        };
        const copied = () => {
            tell(story.word("link-copied"));
            setTimeout(() => byId("notice").replaceChildren(), NOTICE_MILLISECONDS);
        };
        // A frame may not be allowed to copy; the link's own menu still can.
        navigator.clipboard?.writeText(address()).then(copied, () => {});
    });
}
