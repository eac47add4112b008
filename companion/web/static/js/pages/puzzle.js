// A puzzle for one, with the real pieces. The camera checks the set-up and each step.

import { h } from "../dom.js";
import { context } from "../context.js";
import { artImage } from "../parts/art.js";
import { button, card, choices, link, note } from "../parts/controls.js";
import { confetti } from "../parts/ending.js";
import { people, personCalled } from "../parts/people.js";
import { photoButton } from "../parts/photo.js";
import { picture } from "../parts/picture.js";
import { putOnTable } from "../parts/replacing.js";
import { keep, set, setting, store } from "../store.js";
import { announce } from "../voice.js";

const SOLVED_TO_MOVE_UP = 3;
const LONGEST_NAME = 40;

const form = { player: "", level: null, choosing: true };
const help = { about: "", shown: 0 };

const solvedBy = (player, game) => personCalled(player)?.solved[game] ?? {};

/** The first level of which the player has solved only a few. */
function levelFor(player, game) {
  const levels = Array.from({ length: store.games[game].puzzle_levels }, (_, index) => index + 1);
  return levels.find((level) => (solvedBy(player, game)[level] ?? 0) < SOLVED_TO_MOVE_UP) ?? levels.length;
}

const begin = (game, player, level) =>
  putOnTable(`puzzle/${game}`, { player, level }, () => set(form, { choosing: false }), `puzzle/${game}`);

export default {
  forGame: true,
  title: (game) => `${store.games[game].title} puzzles`,
  back: (game) => `new/${game}`,
  awake: true,
  showsActivity: true,

  enter() {
    Object.assign(form, { player: setting("puzzler", setting("names", [])[0] ?? ""), level: null, choosing: false });
  },

  draw(game) {
    const puzzle = store.state.game === game && !form.choosing && store.state.puzzle;
    return h(
      "div.page.puzzle",
      { class: game },
      puzzle ? solving(game, puzzle) : [h("h1", {}, this.title(game)), choosing(game)],
    );
  },
};

function choosing(game) {
  const { puzzle_levels, page } = store.games[game];
  if (!puzzle_levels) return h("p", {}, "This game has no puzzles.");
  const [level, solved] = [form.level ?? levelFor(form.player, game), solvedBy(form.player, game)];
  const levels = Array.from({ length: puzzle_levels }, (_, index) => ({
    value: index + 1,
    label: `Level ${index + 1}${solved[index + 1] ? `: ${solved[index + 1]} solved` : ""}`,
  }));
  const onsubmit = (event) => {
    event.preventDefault();
    keep("puzzler", form.player);
    begin(game, form.player, level);
  };
  const oninput = ({ target }) => set(form, { player: target.value });
  return h(
    "form.card",
    { onsubmit },
    h("p.lead", {}, page.puzzle),
    h(
      "label.field",
      {},
      "Who is solving? With a name, I'll remember how far you get.",
      h("input", { type: "text", value: form.player, maxlength: LONGEST_NAME, list: "people", oninput }),
    ),
    h(
      "datalist",
      { id: "people" },
      people().map(({ name }) => h("option", {}, name)),
    ),
    choices("How hard?", levels, level, (chosen) => set(form, { level: chosen })),
    button("Start", null, { type: "submit", icon: "play", kind: "primary big" }),
  );
}

function solving(game, { player, level, stage, words, pieces, hint, start }) {
  const { camera, reading, key } = store.state;
  const about = JSON.stringify([key, hint]);
  const shown = help.about === about ? help.shown : 0;
  const hintWords = (step) => (step > 1 ? hint.move : hint.nudge);
  const more = () => {
    set(help, { about, shown: shown + 1 });
    announce(hintWords(shown + 1), true);
  };
  const solved = stage === "solved";
  const instead = h(
    "div.row.middle",
    {},
    photoButton("primary"),
    link("Set up a camera", "#/camera", { icon: "camera" }),
  );
  return [
    h(
      "div.headline",
      { class: solved && "unsure" },
      h("div.lines", {}, h("h1", { style: `--letters: ${words.length}` }, words)),
    ),
    h(
      "div.answer",
      {},
      card(
        `Level ${level}${player ? ` · ${player} has solved ${solvedBy(player, game)[level] ?? 0}` : ""}`,
        h(
          "ul.row.middle.goal",
          {},
          pieces.map((piece) => h("li", {}, artImage(game, piece, store.games[game].page.pieceName(piece)))),
        ),
        start &&
          !solved && [
            h("h3", {}, "It begins like this"),
            h(
              "div.drawing.sketch",
              { tabindex: 0 },
              store.games[game].page.drawing(context({ game, view: start, key })),
            ),
          ],
        shown > 0 && !solved && note(hintWords(shown), "bulb"),
        h(
          "div.row.moves",
          {},
          hint &&
            stage === "solving" &&
            button(shown ? "Show the move" : "Hint", more, { icon: "bulb", off: shown > 1 }),
          button(solved ? "Next puzzle" : "Another puzzle", () => begin(game, player, level), {
            kind: solved && "primary",
          }),
          button("Change level", () => set(form, { choosing: true })),
          !camera.source && reading && !solved && photoButton(),
        ),
      ),
      h(
        "div.stack",
        {},
        picture(shown > 1 && !solved ? hint.marks : [], instead),
        reading && reading.status !== "ok" && !solved && note(reading.why, "eye"),
      ),
    ),
    solved && confetti(),
  ];
}
