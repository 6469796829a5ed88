// The story in the page's blocks. Its films are unpacked as they are needed.
import { FilmReader } from "./film.js";

const FILMS_KEPT = 6;

function pageBlocks() {
    return document.querySelectorAll('script[type="text/plain"]');
}

/**
 * A block is a line of JSON and then bytes.
 * @param {Element} block
 * @returns {Promise<{head: unknown, bytes: Uint8Array}>}
 */
async function unpackBlock(block) {
    const binary = atob(block.textContent);
    const packed = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
    const inflater = new DecompressionStream("deflate");
    const writer = inflater.writable.getWriter();
    writer.write(packed).then(() => writer.close());
    const plain = new Uint8Array(await new Response(inflater.readable).arrayBuffer());
    const end = plain.indexOf("\n".charCodeAt(0));
    const head = JSON.parse(new TextDecoder().decode(plain.subarray(0, end)));
    return { head, bytes: plain.subarray(end + 1) };
}

export async function openStory() {
    const blocks = pageBlocks();
    const { head, bytes } = await unpackBlock(blocks[blocks.length - 1]);
    return new Story(/** @type {Contents} */ (head), bytes);
}

export class Story {
    #blocks = pageBlocks();
    #decoder = new TextDecoder();
    /** @type {Map<number, Promise<FilmReader>>} The one used longest ago comes first. */
    #films = new Map();

    /**
     * @param {Contents} contents
     * @param {Uint8Array} source
     */
    constructor(contents, source) {
        this.contents = contents;
        this.source = source;
        this.first = contents.first;
        this.last = contents.last;
    }

    /**
     * The theme's wording, with values for its placeholders.
     * @param {string} key
     * @param {Record<string, string | number>} values
     */
    word(key, values = {}) {
        const text = this.contents.words[key];
        return text.replace(/\{([\w-]+)\}/g, (_, name) => String(values[name]));
    }

    /** @param {number} step */
    headline(step) {
        return this.contents.headlines[step - this.first];
    }

    /**
     * @param {number} start
     * @param {number} end
     */
    sourceText(start, end) {
        return this.#decoder.decode(this.source.subarray(start, end));
    }

    /** @param {number} step */
    async step(step) {
        const { filmSteps } = this.contents;
        const number = Math.max(0, Math.ceil((step - this.first) / filmSteps) - 1);
        const film = this.#films.get(number) ?? this.#openFilm(number);
        this.#films.delete(number);
        this.#films.set(number, film);
        const [oldest] = this.#films.keys();
        if (this.#films.size > FILMS_KEPT) this.#films.delete(oldest);
        const reader = await film;
        const place = step - this.first - number * filmSteps;
        return { ...reader.notes[place], ...reader.picture(place) };
    }

    /** @param {number} block */
    async figure(block) {
        return (await this.#openFilm(block)).picture(0).marks;
    }

    /** @param {number} block */
    async #openFilm(block) {
        const unpacked = await unpackBlock(this.#blocks[block]);
        const head = /** @type {FilmHead} */ (unpacked.head);
        return new FilmReader(head, unpacked.bytes, this.contents.fonts);
    }

    /**
     * @param {Topic} topic
     * @returns {Gloss | null}
     */
    gloss(topic) {
        const { texts, entries } = this.contents.glosses;
        const entry = entries[topic];
        if (!entry) return null;
        const [title, detail, jump, steps, , offset, length] = entry;
        return {
            title: texts[title],
            detail: texts[detail],
            jump,
            steps,
            span: { offset, length },
        };
    }

    /**
     * The step that choosing a topic goes to, or -1.
     * @param {Topic} topic
     */
    jumpOf(topic) {
        return this.contents.glosses.entries[topic]?.[2] ?? -1;
    }

    /**
     * The topic, those that it marks, those that they mark, and so on.
     * @param {Topic} topic
     */
    markedBy(topic) {
        const marked = new Set(topic ? [topic] : []);
        for (const each of marked) {
            for (const distance of this.contents.glosses.entries[each]?.[4] ?? []) {
                marked.add(each + distance);
            }
        }
        return marked;
    }
}
