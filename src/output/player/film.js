// Reads the pictures that html/film.c packs.

const OPERATION = { end: 0, stay: 1, change: 2, leave: 3, enter: 4, enterFrom: 5 };
const MARK_KINDS = /** @type {const} */ (["box", "text", "path"]);
const SIZE_PARTS_PER_PLACE = 16;
const EM_PARTS = 256;
const SHARE_PARTS = 65536;

/** @typedef {{row: number[], still: Track}} Placed A shape of the picture before. */

/**
 * @param {number} rgb
 * @param {number} alpha
 * @returns {Color}
 */
function unpackColor(rgb, alpha) {
    return [rgb >> 16, (rgb >> 8) & 255, rgb & 255, alpha / 255];
}

export class FilmReader {
    #head;
    #bytes;
    #fonts;
    #offset = 0;
    /** @type {Picture[]} */
    #pictures = [];
    /** @type {ShapedText[]} */
    #texts = [];
    /** @type {Motion[]} */
    #motions = [];
    /** @type {number[][]} The last row of each kind to enter. */
    #latest = [[], [], []];
    /** @type {Placed[]} */
    #before = [];
    #nextPlace = 0;

    /**
     * @param {FilmHead} head
     * @param {Uint8Array} bytes
     * @param {string[]} fonts
     */
    constructor(head, bytes, fonts) {
        this.#head = head;
        this.#bytes = bytes;
        this.#fonts = fonts;
        this.notes = head.notes;
    }

    /**
     * A step's tracks and its resting picture. The film is read only as far as that.
     * @param {number} place From 0.
     */
    picture(place) {
        while (this.#pictures.length <= place) this.#pictures.push(this.#nextPicture());
        return this.#pictures[place];
    }

    #nextPicture() {
        /** @type {Track[]} */
        const tracks = [];
        /** @type {Placed[]} */
        const after = [];
        this.#nextPlace = 0;
        for (let next = this.#number(); next !== OPERATION.end; next = this.#number()) {
            if (next >= OPERATION.enter) this.#entering(next, tracks, after);
            else this.#known(next, tracks, after);
        }
        this.#before = after;
        return { tracks, marks: after.map((placed) => placed.still.mark) };
    }

    /**
     * @param {number} operation
     * @param {Track[]} tracks
     * @param {Placed[]} after
     */
    #known(operation, tracks, after) {
        this.#nextPlace += this.#number();
        if (operation === OPERATION.stay) {
            for (let count = this.#number(); count > 0; count--) {
                const placed = this.#before[this.#nextPlace++];
                tracks.push(placed.still);
                after.push(placed);
            }
            return;
        }
        const before = this.#before[this.#nextPlace++];
        const start = before.still.mark;
        if (operation === OPERATION.leave) {
            tracks.push({ role: "leaves", mark: start, motion: this.#motion() });
            return;
        }
        const row = this.#row(before.row);
        const mark = this.#mark(row, start.key);
        tracks.push({ role: "changes", mark, start, motion: this.#motion() });
        after.push({ row, still: { role: "stays", mark } });
    }

    /**
     * @param {number} operation
     * @param {Track[]} tracks
     * @param {Placed[]} after
     */
    #entering(operation, tracks, after) {
        const row = this.#row(null);
        const mark = this.#mark(row, row);
        const motion = this.#motion();
        const start = operation === OPERATION.enter ? undefined : this.#mark(this.#row(row), row);
        tracks.push({ role: "enters", mark, start, motion });
        after.push({ row, still: { role: "stays", mark } });
    }

    #number() {
        let bits = 0;
        for (let weight = 1, more = true; more; weight *= 128) {
            const byte = this.#bytes[this.#offset++];
            bits += (byte & 127) * weight;
            more = byte > 127;
        }
        return bits % 2 ? -(bits + 1) / 2 : bits / 2;
    }

    /** @param {number[] | null} like The row that it differs from; null for the last to enter. */
    #row(like) {
        const row = [this.#number()];
        const [kind, count] = this.#head.shared[row[0]];
        const base = like ?? this.#latest[kind];
        for (let i = 1; i < count; i++) row.push((base[i] ?? 0) + this.#number());
        if (!like) this.#latest[kind] = row;
        return row;
    }

    /**
     * @param {number[]} row
     * @param {object} key
     * @returns {Mark}
     */
    #mark(row, key) {
        const { shared, parts } = this.#head;
        const [code, , closed, fill, fillAlpha, stroke, strokeAlpha, width, dash] = shared[row[0]];
        const kind = MARK_KINDS[code];
        const at = row.slice(3).map((value) => value / parts);
        if (kind === "text") at[2] /= SIZE_PARTS_PER_PLACE;
        if (kind === "path") for (let i = 2; i < at.length; i++) at[i] += at[i - 2];
        return {
            key,
            kind,
            at,
            text: kind === "text" ? this.#text(row[1]) : null,
            closed: closed === 1,
            fill: unpackColor(fill, fillAlpha),
            stroke: unpackColor(stroke, strokeAlpha),
            lineWidth: width / parts / SIZE_PARTS_PER_PLACE,
            dash: dash / parts / SIZE_PARTS_PER_PLACE,
            topic: row[2],
            clip: null,
        };
    }

    /** @param {number} number */
    #text(number) {
        const [advance, pieces] = this.#head.texts[number];
        this.#texts[number] ??= {
            advance: advance / EM_PARTS,
            pieces: pieces.map(([string, font, start, width, backward]) => ({
                string,
                font: this.#fonts[font],
                start: start / EM_PARTS,
                width: width / EM_PARTS,
                backward: backward === 1,
            })),
        };
        return this.#texts[number];
    }

    #motion() {
        const number = this.#number();
        this.#motions[number] ??= this.#unpackMotion(this.#head.shared[number]);
        return this.#motions[number];
    }

    /**
     * @param {number[]} row
     * @returns {Motion}
     */
    #unpackMotion(row) {
        const shares = row.slice(1, 8).map((value) => value / SHARE_PARTS);
        const lengths = row.slice(8).map((value) => value / this.#head.parts);
        const [x, y, width, height] = lengths.slice(2);
        return {
            drawn: row[0] === 1,
            move: [shares[0], shares[1]],
            tint: [shares[2], shares[3]],
            fade: [shares[4], shares[5]],
            away: { scale: shares[6], x: lengths[0], y: lengths[1] },
            within: width > 0 && height > 0 ? { x, y, width, height } : null,
        };
    }
}
