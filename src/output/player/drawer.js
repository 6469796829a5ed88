// The side panel and its tabs.
import { byId, onKeys, setAttributes } from "./dom.js";

/** @import { Story } from "./story.js" */

/** Where the picture would stay large with the panel open. */
const ROOM_FOR_DRAWER = "(min-width: 1200px), (max-aspect-ratio: 3/4) and (min-height: 560px)";

export class Drawer {
    /** @type {HTMLElement[]} */
    #tabs;

    /** @param {Story} story */
    constructor(story) {
        const hasSteps = story.first < story.last;
        byId("outline-tab").hidden = !hasSteps;
        byId("tokens-tab").hidden = story.contents.tokens.length === 0;
        byId("source-tab").hidden = story.source.length === 0;
        this.#tabs = [...byId("tabs").querySelectorAll("button")].filter((tab) => !tab.hidden);
        for (const tab of this.#tabs) tab.addEventListener("click", () => this.#select(tab));
        onKeys(byId("tabs"), {
            ArrowRight: () => this.#selectBeside(1),
            ArrowLeft: () => this.#selectBeside(-1),
        });
        this.#select(this.#tabs[0]);
        const [width, height] = story.contents.size;
        const isTallPicture = height > width && innerHeight > innerWidth;
        this.setOpen(hasSteps && !isTallPicture && matchMedia(ROOM_FOR_DRAWER).matches);
    }

    get isOpen() {
        return !byId("drawer").hidden;
    }

    /** @param {boolean} open */
    setOpen(open) {
        if (!open && byId("drawer").contains(document.activeElement)) byId("toggle-drawer").focus();
        byId("drawer").hidden = !open;
        document.body.classList.toggle("with-drawer", open);
        setAttributes(byId("toggle-drawer"), { "aria-expanded": open });
    }

    showKeys() {
        this.setOpen(true);
        this.#select(byId("keys-tab"));
    }

    /** @param {HTMLElement} chosen */
    #select(chosen) {
        for (const tab of this.#tabs) {
            setAttributes(tab, {
                "aria-selected": tab === chosen,
                tabindex: tab === chosen ? 0 : -1,
            });
            byId(tab.id.replace("-tab", "-panel")).hidden = tab !== chosen;
        }
    }

    /** @param {number} direction */
    #selectBeside(direction) {
        const tabs = this.#tabs;
        const place = tabs.findIndex((tab) => tab.tabIndex === 0);
        const tab = tabs[(place + direction + tabs.length) % tabs.length];
        this.#select(tab);
        tab.focus();
    }
}
