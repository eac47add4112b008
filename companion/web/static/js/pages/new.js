// Who is playing, and by which house rules. Everything is filled in from last time, so Start is the only tap needed.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { playerPicture } from "../parts/avatars.js";
import { button, card, choices, link, note, stepper } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { personCalled } from "../parts/people.js";
import { picture } from "../parts/picture.js";
import { putOnTable } from "../parts/replacing.js";
import { chooseSeat, favours, PLAIN_SEAT } from "../parts/seats.js";
import { keep, redraw, set, setting, store } from "../store.js";
import { _, list, number, sentences } from "../words.js";
import { goOnFromKeptPicture, keptPicture } from "./kept-picture.js";
import { needsTeaching, setUpButton, usesTheKit } from "./setup/way.js";

/** @typedef {import("../parts/seats.js").Seat} Seat */

const USUAL_PLAYERS = 2;
const LONGEST_NAME = 40;
const TITLES_OFFERED = 6;

const form = {
  count: 0,
  names: /** @type {string[]} */ ([]),
  seats: /** @type {Partial<Seat>[]} */ ([]), // for whoever sits there now: see `changeSitter`
  options: /** @type {Record<string, string | number>} */ ({}),
  played: /** @type {import("api").Titles["played"]} */ ([]), // the options of the titles that were typed before
  starting: false,
  looking: /** @type {Promise<unknown>} */ (Promise.resolve()),
};

const keyOf = (name = "") => name.trim().toLowerCase();

/** A head start and free hints are a person's, and go wherever their name does. @returns {Partial<Seat>} */
const favoursOf = (name = "") => new Map(setting("favours", [])).get(keyOf(name)) ?? {};

/** @type {import("../main.js").Page} */
export default {
  forGame: true,
  title: (game) => store.games[game].title,
  back: () => "",

  enter(game) {
    const { min_players, max_players } = store.games[game];
    const draft = setting("draft", {});
    const wanted = setting("players", USUAL_PLAYERS);
    const [count, names] = [Math.min(max_players, Math.max(min_players, wanted)), setting("names", [])];
    const robots = count === wanted ? setting("robots", []) : [];
    const seats = Array.from({ length: max_players }, (_seat, at) => ({
      ...favoursOf(names[at]),
      robot: robots[at] ?? 0,
    }));
    Object.assign(
      form,
      { count, names, seats, options: setting(`options.${game}`, {}), starting: false },
      draft.game === game && draft.form,
    );
    form.looking = post(`look/${game}`, { if_free: true }).catch(() => {}); // for the picture; a failure shows at Start
    form.played = [];
    if (store.games[game].options.some(({ typed }) => typed)) {
      get(`history/titles/${game}`).then(
        ({ played }) => set(form, { played }),
        () => {}, // a title can still be typed
      );
    }
  },

  draw(game) {
    const { title, page } = store.games[game];
    const { count, names, seats, options } = form;
    if (!form.starting) keep("draft", { game, form: { count, names, seats, options } }); // for the way back from another page
    return h(
      "div.page",
      { class: game },
      h("div.hero", {}, page.cover(), h("div", {}, h("h1", {}, title), h("p.lead", {}, page.tagline))),
      h("div.columns", {}, players(game), h("div.stack", {}, keptPicture(game) || cameraCard(game), extras(game))),
    );
  },
};

function players(/** @type {string} */ game) {
  const { min_players, max_players, options, page } = store.games[game];
  const counts = Array.from({ length: max_players - min_players + 1 }, (_count, at) => ({
    value: min_players + at,
    label: number(min_players + at),
  }));
  const asked = options.filter((option) => form.count === 1 || !option.solo_only);
  const folded = asked.filter((option) => !option.always_ask);
  const { view, demo } = store.state;
  const untaught = needsTeaching(game);
  const recount = (/** @type {number} */ count) =>
    set(form, { count, seats: form.seats.map((seat) => (seat.robot ? {} : seat)) });
  return h(
    "form.card",
    { onsubmit: (/** @type {Event} */ event) => start(event, game) },
    choices(_("How many are playing?"), counts, form.count, recount),
    h(
      "ol.names",
      {},
      Array.from({ length: form.count }, (_name, seat) => nameField(game, seat)),
    ),
    form.count > 1 &&
      store.games[game].boxed &&
      h("small", {}, sentences(page.whoStarts, _("Tap a picture for an animal, a robot or a head start."))),
    asked.filter((option) => option.always_ask).map(houseRule),
    folded.length > 0 &&
      h("details", {}, h("summary", {}, _("House rules")), h("div.stack", {}, folded.map(houseRule))),
    untaught
      ? [
          note(_("Playing with the boxed game? The camera has to learn its pieces first, from one photo."), "sparkle"),
          setUpButton(game, "primary big"),
          button(_("Start with the printed kit, or by tapping"), null, { type: "submit", icon: "play" }),
        ]
      : button(_("Start"), null, { type: "submit", icon: "play", kind: "primary big" }),
    store.games[game].boxed &&
      button(_("Start with a guide to the rules"), (event) => start(event, game, true), { icon: "book" }),
    view &&
      !view.shown.over &&
      !demo &&
      h("small", {}, _("Your game of {game} will wait in Past games.", { game: view.title })),
  );
}

/** What was chosen for this seat, as far as this game allows it. @param {string} game @param {number} seat @returns {Seat} */
function seatOf(game, seat) {
  const chosen = { ...PLAIN_SEAT, ...form.seats[seat] };
  const most = form.count > 1 ? store.games[game].most_head_start : 0;
  const robot = most > 0 && store.games[game].boxed ? chosen.robot : 0;
  const avatar = robot ? "" : chosen.avatar || (personCalled(form.names[seat] ?? "")?.avatar ?? "");
  return { robot, avatar, hints: chosen.hints && !robot, head_start: Math.min(chosen.head_start, most) };
}

/** @param {string} game @param {number} seat */
function usualName(game, seat) {
  const robots = Array.from({ length: form.count }, (_seat, at) => at).filter((at) => seatOf(game, at).robot);
  if (!robots.includes(seat)) return _("Player {number}", { number: seat + 1 });
  return robots.length > 1 ? _("Robot {number}", { number: robots.indexOf(seat) + 1 }) : _("Robot");
}

/** Another name is another player, who gets nothing that was the last one's. @param {number} seat @param {string} name */
function changeSitter(seat, name) {
  if (keyOf(name) !== keyOf(form.names[seat]))
    form.seats[seat] = { avatar: form.seats[seat]?.robot || !name ? "" : form.seats[seat]?.avatar, ...favoursOf(name) };
  form.names[seat] = name;
  redraw();
}

/** @param {string} game @param {number} seat */
function nameField(game, seat) {
  const { page, most_head_start } = store.games[game];
  const [chosen, name, place] = [seatOf(game, seat), form.names[seat] ?? "", { number: seat + 1 }];
  const colour = form.count > 1 ? page.seatColours?.[seat] : undefined;
  const change = (/** @type {Partial<Seat>} */ changes) => {
    const swapped = "robot" in changes && !changes.robot !== !form.seats[seat]?.robot;
    if (swapped) form.names[seat] = "";
    form.seats[seat] = { ...(swapped ? {} : form.seats[seat]), ...changes };
    redraw();
  };
  const more = () =>
    chooseSeat({ name: name.trim() || _("Player {number}", place), colour }, seat, () => seatOf(game, seat), change, {
      mostHeadStart: form.count > 1 ? most_head_start : 0,
      robots: form.count > 1 && store.games[game].boxed,
    });
  const opener = {
    type: "button",
    "aria-label": _("Player {number}'s picture, robot or head start", place),
    onclick: more,
  };
  return h(
    "li",
    {},
    h(
      "button.button.seat",
      opener,
      playerPicture(game, { name: name.trim() || number(seat + 1), colour, ...chosen }, seat),
      icon("pencil"),
    ),
    h("input", {
      type: "text",
      value: name,
      placeholder: usualName(game, seat),
      "aria-label": _("Player {number}'s name", place),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => changeSitter(seat, target.value),
    }),
    favours(chosen).length > 0 && h("small", {}, list(favours(chosen))),
  );
}

/** @param {import("api").HouseRule} option @param {string | number} title */
const isPlayed = ({ name }, title) => form.played.some((options) => options[name] === title);

function houseRule(/** @type {import("api").HouseRule} */ option) {
  const [{ value: usual }] = option.choices;
  const chosen = form.options[option.name] ?? usual;
  const pick = (/** @type {string | number} */ value) =>
    set(form, { options: { ...form.options, [option.name]: value } });
  if (option.typed) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => pick(target.value);
    const earlier = form.played
      .filter((options) => keyOf(`${options[option.name]}`).includes(keyOf(`${chosen}`)) || isPlayed(option, chosen))
      .slice(0, TITLES_OFFERED)
      .map((options) => button(`${options[option.name]}`, () => set(form, { options })));
    return [
      h(
        "label.field",
        {},
        option.question,
        h("input", { type: "text", value: chosen, maxlength: LONGEST_NAME, oninput }),
      ),
      earlier.length > 0 && h("div.row", { role: "group", "aria-label": _("Played before") }, earlier),
    ];
  }
  return option.up_to
    ? stepper(option.question, Number(chosen), pick, { min: Number(usual), max: option.up_to })
    : choices(option.question, option.choices, chosen, pick);
}

/** @param {Event} event @param {string} game */
async function start(event, game, guided = false) {
  event.preventDefault();
  if (form.starting) return;
  form.starting = true;
  await form.looking;
  const seats = Array.from({ length: form.count }, (_seat, at) => seatOf(game, at));
  const players = seats.map(({ robot }, seat) => form.names[seat]?.trim() || (robot ? usualName(game, seat) : ""));
  let started = false;
  await putOnTable(`start/${game}`, { players, options: form.options, seats, guided }, async () => {
    started = true;
    remember(game, seats);
    await goOnFromKeptPicture(game);
  });
  form.starting = started;
}

/** @param {string} game @param {Seat[]} seats */
function remember(game, seats) {
  const people = new Map(setting("favours", []));
  seats.forEach(({ robot }, seat) => {
    const { head_start = 0, hints = false } = form.seats[seat] ?? {};
    if (keyOf(form.names[seat]) && !robot) people.set(keyOf(form.names[seat]), { head_start, hints });
  });
  keep("favours", [...people]);
  keep(
    "robots",
    seats.map(({ robot }) => robot),
  );
  keep("players", form.count);
  keep("names", form.names);
  keep(`options.${game}`, form.options);
  keep("draft", null);
  if (needsTeaching(game) && store.state.reading?.status === "ok") usesTheKit(game);
}

const cameraCard = (/** @type {string} */ game) =>
  card(
    null,
    store.state.camera.source && picture(),
    h("p.soft", {}, _("Play with a camera, from photos, or by tapping.")),
    !needsTeaching(game) && setUpButton(game),
  );

const extras = (/** @type {string} */ game) =>
  h(
    "nav.row.more",
    { "aria-label": _("More for this game") },
    link(_("How to play"), `#/how/${game}`, { icon: "book" }),
    store.games[game].puzzle_levels > 0 && link(_("Solve a puzzle"), `#/puzzle/${game}`, { icon: "bulb" }),
    store.games[game].boxed && [
      button(_("Watch the demo"), () => putOnTable("demo", { game }), { icon: "play" }),
      button(_("Print a kit"), () => offerKit(game), { icon: "print" }),
    ],
  );

function offerKit(/** @type {string} */ game) {
  const look = { icon: "save", kind: "primary", download: true };
  openDialog(_("Print a kit of {game}", { game: store.games[game].title }), () => [
    h("p", {}, _("Print it at its actual size, on the thickest paper you have, and cut along the marks.")),
    store.state.taught_games.includes(game)
      ? note(
          _(
            "The camera now goes by the pieces that you taught it. To play with this kit, teach it the kit too, or have it forget yours.",
          ),
        )
      : h("p", {}, _("The camera knows these pieces already.")),
    h(
      "div.row",
      {},
      link(_("A4 paper"), `/api/kit/${game}/a4`, look),
      link(_("Letter paper"), `/api/kit/${game}/letter`, look),
    ),
  ]);
}
