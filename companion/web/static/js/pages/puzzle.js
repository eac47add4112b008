// A puzzle for one, with the real pieces. The camera, or a photo, checks the set-up and each step.

import { send } from "../api.js";
import { context } from "../context.js";
import { h } from "../dom.js";
import { artImage } from "../parts/art.js";
import { button, card, choices, fileButton, fitted, link, note } from "../parts/controls.js";
import { confetti } from "../parts/ending.js";
import { people, personCalled } from "../parts/people.js";
import { cameraIsLive, picture } from "../parts/picture.js";
import { keep, set, setting, store } from "../store.js";
import { announce } from "../voice.js";
import { _, ngettext } from "../words.js";

/** @typedef {import("api").PuzzleView} Puzzle */

const SOLVED_TO_MOVE_UP = 3;
const LONGEST_NAME = 40;

const form = { player: "", level: 0, choosing: true, sending: false };
const help = { about: "", shown: 0 };

/** By level. @param {string} player @param {string} game @returns {Record<number, number>} */
const solvedBy = (player, game) => personCalled(player)?.solved[game] ?? {};
const levelsOf = (/** @type {string} */ game) =>
  Array.from({ length: store.games[game].puzzle_levels }, (_level, at) => at + 1);
const title = (/** @type {string} */ game) => _("Puzzles of {game}", { game: store.games[game].title });

/** @param {string} game @param {string} player @param {number} level */
async function begin(game, player, level) {
  if (await send(`puzzle/${game}`, { player, level })) set(form, { choosing: false });
}

/** @type {import("../main.js").Page} */
export default {
  forGame: true,
  title,
  back: (game) => `new/${game}`,
  awake: true,
  enter: () =>
    Object.assign(form, { player: setting("puzzler", setting("names", [])[0] ?? ""), level: 0, choosing: false }),

  draw(game) {
    const { puzzle } = store.state;
    return h(
      "div.page.puzzle",
      { class: game },
      puzzle?.game === game && !form.choosing ? solving(puzzle) : [h("h1", {}, title(game)), choosing(game)],
    );
  },
};

function choosing(/** @type {string} */ game) {
  const [levels, solved] = [levelsOf(game), solvedBy(form.player, game)];
  if (!levels.length) return h("p", {}, _("This game has no puzzles."));
  const chosen = form.level || (levels.find((level) => (solved[level] ?? 0) < SOLVED_TO_MOVE_UP) ?? levels.length);
  const options = levels.map((level) => ({
    value: level,
    label: solved[level]
      ? ngettext("Level {level}: {count} solved", "Level {level}: {count} solved", solved[level], { level })
      : _("Level {level}", { level }),
  }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    keep("puzzler", form.player);
    begin(game, form.player, chosen);
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => set(form, { player: target.value });
  return h(
    "form.card",
    { onsubmit },
    h("p.lead", {}, store.games[game].page.puzzle),
    h(
      "label.field",
      {},
      _("Who is solving? With a name, I'll remember how far you get."),
      h("input", { type: "text", value: form.player, maxlength: LONGEST_NAME, list: "people", oninput }),
    ),
    h(
      "datalist",
      { id: "people" },
      people().map((/** @type {{name: string}} */ { name }) => h("option", {}, name)),
    ),
    choices(_("How hard?"), options, chosen, (level) => set(form, { level })),
    button(_("Start the puzzle"), null, { type: "submit", icon: "play", kind: "primary big" }),
  );
}

async function showPhoto(/** @type {Blob} */ photo) {
  set(form, { sending: true });
  await send("puzzle/photo?table", photo);
  set(form, { sending: false });
}

function solving(/** @type {Puzzle} */ puzzle) {
  const { game, player, level, seed, stage, words, pieces, hint, start, table, why, aside } = puzzle;
  const { page } = store.games[game];
  const about = JSON.stringify([game, seed, hint]);
  const shown = help.about === about ? help.shown : 0;
  const hintWords = (/** @type {number} */ step) => (step > 1 ? hint?.move : hint?.nudge) ?? "";
  const more = () => {
    set(help, { about, shown: shown + 1 });
    announce(hintWords(shown + 1), true);
  };
  const solved = stage === "solved";
  const marks = solved ? [] : puzzle.differences.length ? puzzle.differences : shown > 1 && hint ? hint.marks : [];
  const point = puzzle.asks_where ? (/** @type {number[]} */ place) => send("puzzle/point", { place }) : undefined;
  /** @param {string} name @param {object} view @param {object} [extra] */
  const drawn = (name, view, extra) => [
    h("h2", {}, name),
    h(
      "section.drawing.sketch",
      { "aria-label": name, tabindex: 0 },
      page.drawing({ ...context({ game, view, key: "puzzle" }), ...extra }),
    ),
  ];
  const score = player
    ? ngettext(
        "Level {level}. {name} has solved {count}.",
        "Level {level}. {name} has solved {count}.",
        solvedBy(player, game)[level] ?? 0,
        { level, name: player },
      )
    : _("Level {level}", { level });
  return [
    h("div.headline", { class: solved && "sunny" }, h("div.lines", {}, h("h1", { style: fitted(words) }, words))),
    h(
      "div.row.moves",
      {},
      !solved &&
        fileButton(
          form.sending ? _("Reading…") : aside || store.state.host ? _("Take a photo") : _("Show everyone the table"),
          showPhoto,
          {
            kind: (aside || !cameraIsLive()) && "primary",
            camera: true,
            key: "photo",
          },
        ),
      hint && stage === "solving" && button(shown ? _("Show how") : _("Hint"), more, { icon: "bulb", off: shown > 1 }),
      button(_("Set another puzzle"), () => begin(game, player, level), { kind: solved && "primary", key: "another" }),
      button(_("Change the level"), () => set(form, { choosing: true })),
      aside && store.state.view && link(_("Back to the game"), "#/play", { icon: "play" }),
    ),
    why && !solved && note(why, "eye"),
    shown > 0 && !solved && note(hintWords(shown), "bulb"),
    h(
      "div.columns",
      {},
      card(
        score,
        h(
          "ul.row.middle.goal",
          {},
          pieces.map((piece) => h("li", {}, artImage(game, piece, page.pieceName?.(piece)))),
        ),
        start && !solved && drawn(_("It begins like this"), start),
      ),
      card(
        null,
        table
          ? drawn(_("Your table"), table, { marks, point })
          : h(
              "p.soft",
              {},
              aside ? _("A game is on the table, so show me the puzzle in photos.") : _("Show me the pieces."),
            ),
        !aside && cameraIsLive() && picture({ marks }),
      ),
    ),
    solved && confetti(),
  ];
}
