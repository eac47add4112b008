// The types of a game's own part of the dashboard: the default export of its `page/main.js`.

/** @typedef {any} Drawn  What `h` and `s` make, a text, a list of those, or false for nothing. */
/** @typedef {Record<string, any>} Event */
/** @typedef {(...events: (Event | ((view: any) => Event))[]) => Promise<unknown>} Play */

/**
 * @template [V=any]
 * @typedef {object} Context
 * @property {string} game
 * @property {string} key
 * @property {V} view  The game's own `View`, or its `Look` while `looking`.
 * @property {Play} [play]  Missing where no move can be made.
 * @property {boolean} fixing  A tap on a piece says that it is wrong, and is no move.
 * @property {boolean} looking  No game is being played.
 * @property {boolean} seated  This is one player's own phone.
 * @property {Event} [changing]  The past move that is being made afresh.
 * @property {(place: number[]) => void} [point]  A puzzle is asking for a tap on the drawing.
 * @property {any[]} hand
 * @property {(hand: any[]) => unknown} setHand
 * @property {any[]} grids
 * @property {any[]} marks
 * @property {Record<string, any>} local  Scratch state, which is dropped when the game moves on.
 * @property {(changes: Record<string, any>) => void} remember  Changes `local`.
 */

/**
 * How a game's pieces are named in a lesson.
 * @typedef {object} Teaching
 * @property {boolean} [required]  A boxed set has to be taught.
 * @property {string} layOut
 * @property {string} needed
 * @property {(label: string) => boolean} complete
 * @property {(label: string) => string} name
 * @property {(piece: {label: string, previous?: string, known: string[], picture: Drawn, change: (label: string) => void,
 *   turn?: () => void, next: () => void}) => Drawn} editor
 */

/**
 * Only the first four are needed.
 * @template [V=any]
 * @typedef {object} GamePage
 * @property {string} tagline
 * @property {() => Drawn} cover
 * @property {(context: Context<V>) => Drawn} drawing  The table.
 * @property {(context: Context<V>) => Drawn} panel  The game's own controls.
 * @property {() => Drawn[]} [diagrams]  One for each rule of How to play.
 * @property {string} [whoStarts]
 * @property {string} [pile]  What the view's `pile` counts. With none, it is not shown.
 * @property {(context: Context<V>) => any[]} [marks]  For the camera's picture.
 * @property {string[]} [seatColours]  Where the pieces give each seat its colour.
 * @property {(colour: string) => Drawn} [team]  The piece that stands for that colour.
 * @property {(context: Context<V>) => Drawn} [fixes]  In Fix, besides the view's own `fixes`.
 * @property {(view: V, seat: number, play: Play) => Drawn} [playerFixes]  In Fix, under a player's score.
 * @property {(view: V) => string | undefined} [lastMove]  Where it lies, for Describe the table.
 * @property {any} [quick]  Its quick answer: `title`, `icon`, `layOut`, and optionally `proof` and `panel`.
 * @property {boolean} [takesDice]  Keep score, after a quick look at dice, leads to this game.
 * @property {Teaching} [teaching]  With none, Set up my game has no such step.
 * @property {{layOut: string, sees: (look: any) => string | false, dice?: boolean}} [meeting]  That page's check.
 * @property {{image: (piece: any) => Drawn, enter: (onadd: (piece: any) => void) => void}} [hands]  A robot's.
 * @property {boolean} [keepsHand]  A hand that was entered outlasts the turn.
 * @property {(event: Event) => any[] | undefined} [handOf]  The pieces that a past move played.
 * @property {(name: string) => string} [photoOfOne]  Names a photo of one player's pieces.
 * @property {string} [puzzle]
 * @property {(piece: string) => string} [pieceName]  Of a puzzle's piece.
 */

export {};
