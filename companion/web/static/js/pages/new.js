// Who is playing, and by which house rules. Everything is filled in from last time, so Start is the only tap needed.

import { post, send } from "../api.js";
import { h } from "../dom.js";
import { setUpCheck } from "../parts/attention.js";
import { button, card, choices, link, stepper } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { demoButton, picture } from "../parts/picture.js";
import { putOnTable } from "../parts/replacing.js";
import { avatarOf } from "../parts/avatars.js";
import { icon } from "../parts/icons.js";
import { personCalled } from "../parts/people.js";
import { chooseSeat, favours, PLAIN_SEAT } from "../parts/seats.js";
import { hasMet } from "./meet.js";
import { keptAnswer } from "./quick.js";
import { choose, keep, redraw, set, setting, store } from "../store.js";

const USUAL_PLAYERS = 2;
const LONGEST_NAME = 40;

const form = { count: 0, names: [], seats: [], options: {}, starting: false };

export default {
  forGame: true,
  title: (game) => store.games[game].title,
  back: () => "",

  enter(game) {
    const { min_players, max_players } = store.games[game];
    const count = Math.min(max_players, Math.max(min_players, setting("players", USUAL_PLAYERS)));
    Object.assign(form, {
      count,
      names: setting("names", []),
      seats: setting("seats", []),
      options: setting(`options.${game}`, {}),
      starting: false,
    });
    form.looking = post(`look/${game}`, { if_free: true }).catch(() => {}); // for the camera check; a failure shows at Start
  },

  leave: () => (keptAnswer.id = ""),

  draw(game) {
    const { title, page } = store.games[game];
    return h(
      "div.page",
      { class: game },
      h("div.hero", {}, page.cover(), h("div", {}, h("h1", {}, title), h("p.lead", {}, page.tagline))),
      !hasMet(game) && !keptAnswer.id && meetingOffer(game),
      h("div.columns", {}, players(game), h("div.stack", {}, cameraCard(game), extras(game))),
    );
  },
};

function players(game) {
  const { min_players, max_players, options, page } = store.games[game];
  const counts = Array.from({ length: max_players - min_players + 1 }, (_, index) => ({
    value: min_players + index,
    label: min_players + index,
  }));
  const asked = options.filter((option) => form.count === 1 || !option.solo_only);
  const folded = asked.filter((option) => !option.always_ask);
  const { view, demo } = store.state;
  return h(
    "form.card",
    { onsubmit: (event) => start(event, game) },
    choices("How many are playing?", counts, form.count, (count) => set(form, { count })),
    h(
      "ol.names",
      {},
      Array.from({ length: form.count }, (_, seat) => nameField(game, seat)),
    ),
    form.count > 1 && h("small", {}, `${page.whoStarts} Tap a picture for an animal, a robot or a head start.`),
    asked.filter((option) => option.always_ask).map(houseRule),
    folded.length > 0 && h("details", {}, h("summary", {}, "House rules"), h("div.stack", {}, folded.map(houseRule))),
    button("Start", null, { type: "submit", icon: "play", kind: "primary big" }),
    button("Teach us to play", (event) => start(event, game, true), { icon: "book" }),
    view && !view.shown.over && !demo && h("small", {}, `Your game of ${view.title} will wait in Past games.`),
  );
}

function meetingOffer(game) {
  return h(
    "div.call.question",
    {},
    icon("camera"),
    h("p", {}, "First time? Let's see in a minute how well I can read your set."),
    h(
      "div.row",
      {},
      link("Show me your set", `#/meet/${game}`, { kind: "primary" }),
      button("Skip", () => choose(`met.${game}`, true)),
    ),
  );
}

/** What was chosen for this seat, as far as this game allows it. A picture goes with its player's name. */
function seatOf(game, seat) {
  const chosen = { ...PLAIN_SEAT, ...form.seats[seat] };
  const most = form.count > 1 ? store.games[game].most_head_start : 0;
  const robot = most > 0 ? chosen.robot : 0;
  const avatar = robot ? "" : chosen.avatar || (personCalled(form.names[seat] ?? "")?.avatar ?? "");
  return { robot, avatar, hints: chosen.hints && !robot, head_start: Math.min(chosen.head_start, most) };
}

function usualName(game, seat) {
  const robots = Array.from({ length: form.count }, (_, at) => at).filter((at) => seatOf(game, at).robot);
  if (!robots.includes(seat)) return `Player ${seat + 1}`;
  return robots.length > 1 ? `Robot ${robots.indexOf(seat) + 1}` : "Robot";
}

function nameField(game, seat) {
  const { page, most_head_start } = store.games[game];
  const chosen = seatOf(game, seat);
  const [name, label] = [form.names[seat] ?? "", `Player ${seat + 1}`];
  const oninput = ({ target }) => {
    if (form.names[seat] && !target.value) form.seats[seat] = { robot: chosen.robot }; // it will be somebody else
    form.names[seat] = target.value;
    redraw();
  };
  const more = () => {
    const most = form.count > 1 ? most_head_start : 0;
    chooseSeat(name.trim() || label, seat, () => seatOf(game, seat), (form.seats[seat] ??= {}), most);
  };
  return h(
    "li",
    {},
    h(
      "button.button.seat",
      {
        type: "button",
        "aria-label": `${label}'s seat`,
        title: "Picture, robot or head start",
        onclick: more,
      },
      avatarOf({ name: name.trim() || `${seat + 1}`, ...chosen }, seat),
      icon("pencil"),
    ),
    h("input", {
      type: "text",
      value: name,
      placeholder: usualName(game, seat),
      "aria-label": `${label}'s name`,
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      oninput,
    }),
    form.count > 1 && page.seatAvatar?.(seat),
    favours(chosen).length > 0 && h("small", {}, favours(chosen).join(", ")),
  );
}

function houseRule(option) {
  const [{ value: usual }] = option.choices;
  const chosen = form.options[option.name] ?? usual;
  const pick = (value) => set(form, { options: { ...form.options, [option.name]: value } });
  return option.up_to
    ? stepper(option.question, chosen, pick, { min: usual, max: option.up_to })
    : choices(option.question, option.choices, chosen, pick);
}

async function start(event, game, guided = false) {
  event.preventDefault();
  if (form.starting) return;
  form.starting = true;
  await form.looking;
  const seats = Array.from({ length: form.count }, (_, seat) => seatOf(game, seat));
  const players = seats.map(({ robot }, seat) => form.names[seat]?.trim() || (robot ? usualName(game, seat) : ""));
  await putOnTable(`start/${game}`, { players, options: form.options, seats, guided }, async () => {
    keep(
      "seats",
      form.seats.map((chosen, seat) => ({ ...chosen, avatar: form.names[seat] ? "" : chosen?.avatar })),
    );
    keep("players", form.count);
    keep("names", form.names);
    keep(`options.${game}`, form.options);
    if (keptAnswer.id && keptAnswer.game === game)
      await send(`answers/${keptAnswer.id}/keep-score?table`, { key: store.state.key });
  });
  form.starting = false;
}

function cameraCard(game) {
  return card(
    null,
    h("div.row.spread", {}, h("h2", {}, "Camera"), link("Set up", "#/camera", { icon: "camera" })),
    picture([], h("small", {}, "You can also play from photos, or by tapping.")),
    store.state.game === game && setUpCheck(),
  );
}

function extras(game) {
  const look = () => putOnTable(`look/${game}`);
  return h(
    "nav.row.more",
    { "aria-label": "More for this game" },
    link("How to play", `#/how/${game}`, { icon: "book" }),
    store.games[game].puzzle_levels > 0 && link("Puzzles", `#/puzzle/${game}`, { icon: "bulb" }),
    demoButton(game),
    hasMet(game) && link("Show me your set", `#/meet/${game}`, { icon: "camera" }),
    button("Just look at the table", look, { icon: "eye" }),
    link("Teach our pieces", `#/teach/${game}`, { icon: "sparkle" }),
    button("Print a set", () => offerKit(game), { icon: "print" }),
  );
}

function offerKit(game) {
  const paper = (label, name) =>
    link(label, `/api/kit/${game}/${name}`, { icon: "save", kind: "primary", download: true });
  openDialog(`Print a set of ${store.games[game].title}`, () => [
    h(
      "p",
      {},
      "Print it at its actual size, on the thickest paper you have, and cut along the marks. The camera knows these pieces already.",
    ),
    h("div.row", {}, paper("A4 paper", "a4"), paper("Letter paper", "letter")),
  ]);
}
