// The data that src/output/html writes, and what the script makes of it.

type Point = { x: number; y: number };
type Rect = { x: number; y: number; width: number; height: number };

/** Bytes of the source. */
type Span = { offset: number; length: number };

/** From 1; 0 for none. */
type Topic = number;

/** The head of the page's last block, whose bytes are the source. */
interface Contents {
    first: number;
    last: number;
    filmSteps: number;
    size: [width: number, height: number];
    easing: number[];
    gentleEasing: number[];
    words: Record<string, string>;
    fonts: string[];
    headlines: string[];
    hasQuestions: boolean;
    outlines: { name: string; sections: PackedSection[] }[];
    appendices: { name: string; size: [width: number, height: number]; block: number }[];
    tokens: PackedToken[];
    glosses: Glosses;
}

type PackedSection = [title: string, depth: number, first: number, furtherSteps: number];
type PackedToken = [
    topic: Topic,
    kind: string,
    line: number,
    column: number,
    offset: number,
    length: number,
];

interface Glosses {
    texts: string[];
    entries: (PackedGloss | null)[];
}

type PackedGloss = [
    title: number,
    detail: number,
    jump: number,
    steps: number[],
    relativeMarks: number[],
    offset: number,
    length: number,
];

interface Gloss {
    title: string;
    detail: string;
    jump: number;
    steps: number[];
    span: Span;
}

interface FilmHead {
    parts: number;
    shared: number[][];
    texts: [advance: number, pieces: PackedPiece[]][];
    notes: StepNotes[];
}

type PackedPiece = [string: string, font: number, start: number, width: number, backward: number];

interface Question {
    prompt: string;
    choices: string[];
    answer: number;
}

/** Times are in seconds. */
interface StepNotes {
    reason: string;
    motion: number;
    rest: number;
    question: Question | null;
}

/** Lengths are in ems. */
interface ShapedText {
    advance: number;
    pieces: { string: string; font: string; start: number; width: number; backward: boolean }[];
}

/** Red, green and blue up to 255, and alpha up to 1. */
type Color = number[];

interface Mark {
    /** The same for as long as the shape lasts. */
    key: object;
    kind: "box" | "text" | "path";
    /** A box's x, y, width, height and radius; a text's x, y and size; a path's x and y pairs. */
    at: number[];
    text: ShapedText | null;
    closed: boolean;
    fill: Color;
    stroke: Color;
    lineWidth: number;
    dash: number;
    topic: Topic;
    clip: Rect | null;
}

type Phase = [start: number, end: number];

interface Motion {
    drawn: boolean;
    move: Phase;
    tint: Phase;
    fade: Phase;
    /** Where a shape enters from or leaves to, relative to its place. */
    away: { scale: number; x: number; y: number };
    within: Rect | null;
}

/** One shape's part in a step. */
interface Track {
    role: "stays" | "changes" | "enters" | "leaves";
    mark: Mark;
    start?: Mark;
    motion?: Motion;
}

type Step = StepNotes & Picture;

interface Picture {
    tracks: Track[];
    /** The picture at rest. */
    marks: Mark[];
}

/** Where a topic can be pointed at: a rounded rectangle, or a line within that rectangle. */
interface Target extends Rect {
    topic: Topic;
    radius: number;
    line: Mark | null;
    /** It is text with no box of its own. */
    isBare: boolean;
}
