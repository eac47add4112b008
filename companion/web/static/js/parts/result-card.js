// A game's result as one picture. The browser draws it, since only the browser has a font for every name.

import { _, language, number } from "../words.js";

const [WIDTH, MARGIN, TABLE_HEIGHT, ROW] = [1080, 60, 600, 76];
const [PAPER, INK, SOFT, BRAND, FELT, SUN] = ["#f8f1e3", "#22302e", "#56625e", "#17695c", "#e3ebdf", "#ffe9a8"];
const DAY = new Intl.DateTimeFormat(language, { dateStyle: "long" });

async function loaded(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}

/** The last picture of the table if there is one, else the pieces of its `drawing`, which is an element on the page. */
export async function resultCard({ view, played, turning_point }, lastPicture, drawing) {
  const height = 250 + TABLE_HEIGHT + ROW * view.players.length + 230;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const fill = (colour, ...box) => Object.assign(pen, { fillStyle: colour }).fillRect(...box);
  const write = (text, x, y, size, colour, { weight = 800, align = "left", room = WIDTH - 2 * MARGIN } = {}) => {
    const font = (pixels) => (pen.font = `${weight} ${pixels}px ${getComputedStyle(document.body).fontFamily}`);
    font(size);
    font(Math.min(size, (size * room) / pen.measureText(text).width));
    Object.assign(pen, { fillStyle: colour, textAlign: align }).fillText(text, x, y);
  };
  fill(PAPER, 0, 0, WIDTH, height);
  fill(BRAND, 0, 0, WIDTH, 210);
  write(`${view.title} · ${DAY.format(played * 1000)}`, MARGIN, 75, 36, "#fff", { weight: 500 });
  write(view.result || _("Not finished yet"), MARGIN, 160, 68, "#fff");
  const box = [MARGIN, 250, WIDTH - 2 * MARGIN, TABLE_HEIGHT - 40];
  fill(FELT, ...box);
  await (lastPicture ? drawPicture(pen, await loaded(lastPicture), box) : drawPieces(pen, drawing, box));
  view.players.forEach(({ name, score, head_start }, seat) => {
    const top = 250 + TABLE_HEIGHT + ROW * seat;
    if (view.winners.includes(seat)) fill(SUN, MARGIN, top, WIDTH - 2 * MARGIN, ROW - 8);
    write(
      head_start ? _("{name} (head start of {points})", { name, points: head_start }) : name,
      MARGIN + 20,
      top + 50,
      46,
      INK,
      { room: 760 },
    );
    write(number(score), WIDTH - MARGIN - 20, top + 52, 54, INK, { align: "right" });
  });
  if (turning_point) {
    write(_("The turning point: move {number}", { number: turning_point.number }), MARGIN, height - 165, 32, BRAND);
    write(turning_point.said, MARGIN, height - 112, 40, INK, { weight: 600 });
  }
  write(_("Kept by Table Companion"), MARGIN, height - 40, 26, SOFT, { weight: 500 });
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** From a space of this size into the middle of the box. */
function fitting([left, top, across, down], width, height) {
  const scale = Math.min(across / width, down / height);
  return new DOMMatrix([scale, 0, 0, scale, left + (across - scale * width) / 2, top + (down - scale * height) / 2]);
}

function drawPicture(pen, image, box) {
  pen.setTransform(fitting(box, image.width, image.height));
  pen.drawImage(image, 0, 0);
  pen.resetTransform();
}

async function drawPieces(pen, drawing, [left, top, across, down]) {
  const pieces = [...drawing.querySelectorAll("image, img")].map((element) => {
    const [seen, inSvg] = [element.getBoundingClientRect(), element instanceof SVGImageElement];
    const { a, b, c, d, e, f } = inSvg ? element.getScreenCTM() : new DOMMatrix();
    const address = element.getAttribute(inSvg ? "href" : "src");
    return { seen, address, place: inSvg ? element.getBBox() : seen, matrix: new DOMMatrix([a, b, c, d, e, f]) };
  });
  const edge = (end, side) => end(...pieces.map(({ seen }) => seen[side]));
  const [x, y] = [edge(Math.min, "left"), edge(Math.min, "top")];
  const room = [left + 20, top + 20, across - 40, down - 40];
  const whole = fitting(room, edge(Math.max, "right") - x, edge(Math.max, "bottom") - y).translate(-x, -y);
  for (const { address, place, matrix } of pieces) {
    const image = await loaded(address);
    pen.setTransform(
      whole
        .multiply(matrix)
        .multiply(fitting([place.x, place.y, place.width, place.height], image.width, image.height)),
    );
    pen.drawImage(image, 0, 0, image.width, image.height);
  }
  pen.resetTransform();
}
