// Pointing at the picture's parts and choosing them, by mouse, finger or keyboard.
import { announce, byId, clamp, make, onKeys } from "./dom.js";
import { followGestures } from "./gestures.js";
import { centerOf, stopsAmong, targetAfter, targetAt, targetBelow } from "./targets.js";

/** @import { Player } from "./main.js" */

/** In pixels. */
const REACH = { mouse: 6, finger: 14 };
const TIP_GAP = 10;
const TIP_LINES = 8;

export class Explorer {
    #player;
    #element = byId("picture");
    /** @type {Target | null} */
    #target = null;
    /** The arrows are moving from part to part. */
    #isVisiting = false;
    /** @type {Point | null} Where the mouse is in the picture. */
    #pointer = null;

    /** @param {Player} player */
    constructor(player) {
        this.#player = player;
        const { stage, playback } = player;
        followGestures(this.#element, stage, {
            tap: (event) => this.#choose(this.#targetUnder(event)),
            hover: (event) => this.#hover(event),
            swipe: (direction) => playback.go(playback.step + direction),
        });
        stage.shifted.listen(() => this.#follow());
        // Stepping by key after a click must not put a frame of focus around the picture.
        this.#element.addEventListener("pointerdown", () => this.#element.classList.add("clicked"));
        this.#element.addEventListener("blur", () => {
            this.#element.classList.remove("clicked");
            this.#stopVisiting();
        });
        onKeys(this.#element, {
            Enter: () => (this.#isVisiting ? this.#choose(this.#target) : this.#startVisiting()),
            Escape: () => this.#stopVisiting(),
            ArrowRight: () => this.#move(targetAfter, 1),
            ArrowLeft: () => this.#move(targetAfter, -1),
            ArrowDown: () => this.#move(targetBelow, 1),
            ArrowUp: () => this.#move(targetBelow, -1),
        });
    }

    /** @param {PointerEvent} event */
    #targetUnder(event) {
        const { viewport, targets } = this.#player.stage;
        const reach = event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
        return targetAt(targets, viewport.toPicture(event), reach / viewport.scale);
    }

    /** @param {PointerEvent | null} event */
    #hover(event) {
        if (this.#isVisiting && !event) return;
        this.#isVisiting = false;
        this.#pointer = event && this.#player.stage.viewport.toPicture(event);
        this.#point(event && this.#targetUnder(event));
    }

    /** @param {Target | null} target */
    #choose(target) {
        if (!this.#isVisiting) this.#point(null);
        this.#player.marking.choose(target?.topic ?? 0);
    }

    #startVisiting() {
        const { stage, marking } = this.#player;
        const stops = stopsAmong(stage.targets);
        const chosen = stops.find(({ topic }) => topic === marking.chosen);
        this.#visit(chosen ?? targetAfter(stops, null, 1));
    }

    #stopVisiting() {
        if (!this.#isVisiting) return false;
        this.#isVisiting = false;
        this.#point(null);
        return true;
    }

    /**
     * @param {(targets: Target[], from: Target, direction: 1 | -1) => Target | null} find
     * @param {1 | -1} direction
     */
    #move(find, direction) {
        if (!this.#isVisiting) return false;
        if (this.#target)
            this.#visit(find(stopsAmong(this.#player.stage.targets), this.#target, direction));
        return true;
    }

    /** @param {Target | null} target */
    #visit(target) {
        const gloss = target && this.#player.story.gloss(target.topic);
        this.#isVisiting = gloss !== null;
        this.#point(target);
        if (!gloss) return;
        this.#player.stage.viewport.reveal(target);
        announce(`${gloss.title}\n${gloss.detail}`);
    }

    /** The picture has moved or changed under what was being pointed at. */
    #follow() {
        const { stage, playback } = this.#player;
        if (this.#target && stage.targets.includes(this.#target)) this.#placeTip(this.#target);
        else if (!this.#isVisiting || !playback.isResting) this.#point(null);
        else if (stage.targets.length > 0) this.#startVisiting();
    }

    /** @param {Target | null} target */
    #point(target) {
        if (target === this.#target) return;
        this.#target = target;
        this.#player.marking.point(target?.topic ?? 0);
        this.#element.classList.toggle("linked", target !== null);
        const gloss = target && this.#player.story.gloss(target.topic);
        byId("tip").hidden = !gloss;
        if (!gloss) return;
        const lines = gloss.detail.split("\n");
        const count = lines.length - TIP_LINES + 1;
        if (count > 1)
            lines.splice(TIP_LINES - 1, count, this.#player.story.word("more", { count }));
        byId("tip").replaceChildren(
            make("strong", "", gloss.title),
            make("p", "", lines.join("\n")),
        );
        this.#placeTip(target);
    }

    /**
     * Above the target, since what it marks usually lies below; else beside it.
     * @param {Target} target
     */
    #placeTip(target) {
        const tip = byId("tip");
        const spot = (!this.#isVisiting && this.#pointer) || centerOf(target);
        const anchor = target.line ? { ...spot, width: 0, height: 0 } : target;
        const { x, y, width, height } = this.#player.stage.viewport.toStage(anchor);
        const [across, down] = [tip.offsetWidth, tip.offsetHeight];
        const right = this.#element.clientWidth - across - TIP_GAP;
        const bottom = this.#element.clientHeight - down - TIP_GAP;
        const beside = x + width + TIP_GAP <= right ? x + width + TIP_GAP : x - across - TIP_GAP;
        const above = y - down - TIP_GAP;
        const [left, top] =
            above >= TIP_GAP
                ? [x + (width - across) / 2, above]
                : [beside, y + (height - down) / 2];
        tip.style.translate = `${clamp(left, TIP_GAP, right)}px ${clamp(top, TIP_GAP, bottom)}px`;
    }
}
