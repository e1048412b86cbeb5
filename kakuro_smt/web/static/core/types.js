/**
 * This module declares the types that the page's modules share.
 *
 * A puzzle is held in the package's own JSON format. While it is being typed, a KenKen may have
 * cells in no cage, and cages whose target is null or whose operator is "".
 *
 * @typedef {[number, number]} Cell (x, y), and (0, 0) is the top left
 * @typedef {[number, number, number]} Entry (x, y, digit)
 * @typedef {"h" | "v"} Side a block's across clue, or its down clue
 * @typedef {{x: number, y: number, side: Side}} Spot where the cursor can be
 * @typedef {{x: number, y: number, direction: Side, value: number}} Clue
 * @typedef {{target: number | null, op: string, cells: Cell[]}} Cage
 * @typedef {{version: 1, kind: "kakuro", title: string, width: number, height: number,
 *   filled: Cell[], clues: Clue[], givens: Entry[]}} Kakuro
 * @typedef {{version: 1, kind: "kenken", title: string, size: number, cages: Cage[]}} KenKen
 * @typedef {Kakuro | KenKen} Puzzle
 */

/**
 * A sheet is a puzzle with the work that has been done on it. It is never changed, only replaced.
 *
 * @typedef {object} Sheet
 * @property {string} id stays the same through every edit
 * @property {Puzzle} puzzle
 * @property {Record<string, number>} digits a player's digits, by "x,y"
 * @property {Record<string, number[]>} marks pencil marks, by "x,y"
 * @property {string[]} confirmed clues that the user has compared with the paper, as "x,y,direction"
 * @property {string} picture the id of the picture that it was read from, or ""
 * @property {LineChange[]} lineChanges the rows and columns that were inserted or removed since
 *   then, so that the picture's doubts can follow their cells
 * @property {Transcript | null} transcript how a Kakuro was typed; see edit/transcript.js
 * @property {Cage[]} cutCages the cages of a KenKen that reach beyond its present size
 */

/**
 * @typedef {object} Passage the keys that were typed in one go, with no click or arrow between
 * @property {"blocks" | "clues"} tool
 * @property {Spot | null} from where it starts; null is the board's first clue, wherever that is
 * @property {string} text holds "#" and ".", or digits and spaces; "\n" ends a row
 *
 * @typedef {object} Patch the changes at single places, where a 0 takes a clue or a given away
 * @property {Record<string, boolean>} blocks by "x,y"
 * @property {Record<string, number>} clues by "x,y,direction"
 * @property {Record<string, number>} givens by "x,y"
 *
 * @typedef {object} Transcript
 * @property {(Passage | Patch)[]} entries
 * @property {[number, number]} typedOn the board's size when it was last typed on
 *
 * @typedef {object} LineChange a column or a row that was inserted or removed
 * @property {0 | 1} axis 0 for a column, which moves x; 1 for a row, which moves y
 * @property {number} at
 * @property {1 | -1} more
 * @property {string} picture the id of the board's picture at that time
 */

/** @typedef {{label: string, run: () => void}} Action what a button says and does */

/**
 * @typedef {Pick<Sheet, "puzzle"> & Partial<Pick<Sheet, "digits" | "marks">>} Game what a file or a link holds
 */

/**
 * A board is a sheet as it is stored, with its history.
 *
 * @typedef {object} Board
 * @property {Sheet} sheet
 * @property {import("./history.js").Difference[]} past the nearest step last
 * @property {import("./history.js").Difference[]} future
 * @property {string} origin the fingerprint of the game that it was opened as, or ""
 * @property {number} revision how often it was changed
 * @property {number} changed when, in milliseconds since 1970; at most 0 if that is not known
 */

/**
 * An overlay is what a mode shows on the board besides the puzzle. Its keys are "x,y", except in
 * `clues`, where they are "x,y,direction".
 *
 * @typedef {object} Overlay
 * @property {Record<string, number>} digits
 * @property {Record<string, number[]>} marks
 * @property {Record<string, number[]>} struck candidates that a step crosses out
 * @property {Record<string, "run" | "reason" | "step" | "doubt" | "wrong">} tints
 * @property {Record<string, "run" | "doubt" | "wrong">} clues
 * @property {Record<string, {digit: number, links: string}>} [whatIf] a supposed digit or 0, and
 *   the numbers of the links that change the cell
 */

/**
 * @typedef {{key: string, label?: string, name?: string, pressed?: boolean, count?: string}} PadKey
 *
 * @typedef {object} Mode a way to use the board, such as Edit or Play
 * @property {(overlay: Overlay) => void} draw brings its panel up to date, and adds to the overlay
 * @property {(key: string, shift: boolean) => boolean} key handles a key, and returns whether it
 *   means something
 * @property {(path: Spot[]) => void} stroke handles a click, a tap or a drag
 * @property {() => PadKey[]} pad lists the keys on the screen
 * @property {boolean} [takesAnyBoard] whether its panel shows beside a board that lacks its clues
 * @property {() => boolean} [hidesWork] whether the player's digits are hidden, which disables Undo
 */

/**
 * These are the parts of the server's records.
 *
 * @typedef {{label: string, kind: "across" | "down" | "cage" | "other", cells: Cell[]}} Group
 * @typedef {{rule: string, text: string, cells: Cell[], placed: Entry[], removed: Entry[],
 *   links: Step[], marks: [number, number, number[]][]}} Step
 * @typedef {{x: number, y: number, direction: string, value: number | null, op?: string}} Suspect
 * @typedef {Suspect & {new_value: number, new_op?: string, unique: boolean}} Repair
 * @typedef {{x: number, y: number, direction: string, value: number | string | null,
 *   read_as: number | string | null, crop: string}} Doubt
 * @typedef {{image: string, width: number, height: number, page?: number,
 *   corners?: Cell[], doubts?: Doubt[], state?: Entry[], file?: Blob, original?: string}} Picture
 * @typedef {string | {xy: string, rc: string}} Warning one that names cells has two wordings
 * @typedef {{puzzle: Puzzle, state: Entry[], marks?: [number, number, number[]][],
 *   warnings: Warning[], picture?: Picture}} Reading
 * @typedef {{key: string, help: string, kind: string, choices: string[], default: unknown}} Field
 *
 * @typedef {object} Settings
 * @property {Reading | null} opening the puzzle that the server was started with
 * @property {Reading} welcome the puzzle that a newcomer sees
 * @property {Record<string, string>} examples
 * @property {Record<string, string>} faultyExamples those without exactly one solution
 * @property {{name: string, suffix: string, holds: string[]}[]} formats
 * @property {string[]} encodings
 * @property {Field[]} generator
 * @property {Record<number, [number, number]>} sums the least and the most, by a run's length
 * @property {number} largestKenken
 * @property {number} largestFile
 */

export {};
