// One Fairy tile: its picture, its name, and a way to say what it is.

import { h } from "/static/js/dom.js";
import { artImage } from "/static/js/parts/art.js";
import { capital, choices } from "/static/js/parts/controls.js";
import { icon } from "/static/js/parts/icons.js";

const KINDS = [
  "stem",
  "leaf",
  "thorn",
  "flower",
  "base",
  "golden_leaf",
  "golden_thorn",
  "golden_flower",
  "rot",
  "caterpillar",
];
const DRAWN_WITH_ONE_BUD = ["base", "rot", "caterpillar"];
const SIDES = { N: "top", E: "right", S: "bottom", W: "left" };
const COMPASS = Object.keys(SIDES);

export const kindName = (kind) => kind.replace("_", " ");
export const tileImage = ({ kind, buds }, alt = kindName(kind)) => artImage("fairy", `${kind}:${buds}`, alt);

/** The same buds on a tile that has been turned clockwise. */
export const turnBuds = (buds, degrees) =>
  COMPASS.filter((_, side) => buds.includes(COMPASS[(side + 8 - degrees / 90) % 4])).join("");

export const budWords = (buds) => [...buds].map((side) => SIDES[side]).join(" and ");

/** A pest or a base has one bud, which is on the side that `joins` the plant. A picture's buds are as they were read. */
export function tileEditor(tile, onchange, { picture, joins } = {}) {
  const { kind, buds } = tile;
  const single = (other) => !picture && DRAWN_WITH_ONE_BUD.includes(other);
  const budsFor = (chosen) => {
    if (single(chosen)) return buds.length === 1 ? buds : (joins ?? buds.slice(-1));
    return single(kind) && buds
      ? COMPASS.filter((side) => `${buds}${turnBuds(buds, 180)}`.includes(side)).join("")
      : buds;
  };
  const bud = (side) => {
    const there = buds.includes(side);
    const toggled = COMPASS.filter((other) => (other === side ? !there : buds.includes(other))).join("");
    const onclick = () => onchange({ kind, buds: single(kind) ? side : toggled });
    return h(
      "button.button.round",
      {
        type: "button",
        class: `bud-${side}`,
        "aria-label": `Bud at the ${SIDES[side]}`,
        "aria-pressed": there,
        onclick,
      },
      icon(there ? "check" : "plus"),
    );
  };
  const sample = (value) => ({
    value,
    label: capital(kindName(value)),
    picture: tileImage({ kind: value, buds: DRAWN_WITH_ONE_BUD.includes(value) ? "N" : "NS" }, ""),
  });
  return [
    h("div.bud-editor", {}, h("div.face", {}, picture ?? (buds && tileImage(tile))), COMPASS.map(bud)),
    choices("What kind of tile?", KINDS.map(sample), kind, (chosen) =>
      onchange({ kind: chosen, buds: budsFor(chosen) }),
    ),
  ];
}
