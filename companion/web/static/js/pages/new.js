// Who is playing, and by which house rules. Everything is filled in from last time, so Start is the only tap needed.

import { post } from "../api.js";
import { h } from "../dom.js";
import { setUpCheck } from "../parts/attention.js";
import { button, card, choices, link, stepper } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { demoButton, picture } from "../parts/picture.js";
import { putOnTable } from "../parts/replacing.js";
import { initial } from "../parts/scores.js";
import { keep, redraw, set, setting, store } from "../store.js";

const USUAL_PLAYERS = 2;
const LONGEST_NAME = 40;

const form = { count: 0, names: [], options: {}, starting: false };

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
      options: setting(`options.${game}`, {}),
      starting: false,
    });
    form.looking = post(`look/${game}`, { if_free: true }).catch(() => {}); // for the camera check; a failure shows at Start
  },

  draw(game) {
    const { title, page } = store.games[game];
    return h(
      "div.page",
      { class: game },
      h("div.hero", {}, page.cover(), h("div", {}, h("h1", {}, title), h("p.lead", {}, page.tagline))),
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
      Array.from({ length: form.count }, (_, seat) => nameField(page, seat)),
    ),
    form.count > 1 && h("small", {}, page.whoStarts),
    asked.filter((option) => option.always_ask).map(houseRule),
    folded.length > 0 && h("details", {}, h("summary", {}, "House rules"), h("div.stack", {}, folded.map(houseRule))),
    button("Start", null, { type: "submit", icon: "play", kind: "primary big" }),
    view && !view.over && !demo && h("small", {}, `Your game of ${view.title} will wait in Past games.`),
  );
}

function nameField(page, seat) {
  const [name, label] = [form.names[seat] ?? "", `Player ${seat + 1}`];
  const oninput = ({ target }) => {
    form.names[seat] = target.value;
    redraw();
  };
  return h(
    "li",
    {},
    (form.count > 1 && page.seatAvatar?.(seat)) || initial(name.trim() || `${seat + 1}`, seat),
    h("input", {
      type: "text",
      value: name,
      placeholder: label,
      "aria-label": `${label}'s name`,
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      oninput,
    }),
  );
}

function houseRule(option) {
  const [{ value: usual }] = option.choices;
  const chosen = form.options[option.name] ?? usual;
  const choose = (value) => set(form, { options: { ...form.options, [option.name]: value } });
  return option.up_to
    ? stepper(option.question, chosen, choose, { min: usual, max: option.up_to })
    : choices(option.question, option.choices, chosen, choose);
}

async function start(event, game) {
  event.preventDefault();
  if (form.starting) return;
  form.starting = true;
  await form.looking;
  const players = Array.from({ length: form.count }, (_, seat) => form.names[seat] ?? "");
  await putOnTable(`start/${game}`, { players, options: form.options }, () => {
    keep("players", form.count);
    keep("names", form.names);
    keep(`options.${game}`, form.options);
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
    demoButton(game),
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
