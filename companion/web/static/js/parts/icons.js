import { s } from "../dom.js";

// Strokes on a 24 by 24 grid.
const PATHS = {
  home: "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4 13l5 5L20 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-3",
  redo: "M16 4l5 5-5 5M21 9H10a6 6 0 000 12h3",
  turn: "M20 4v6h-6M20 10a8.5 8.5 0 10-1 7",
  camera: "M3 8h4l2-3h6l2 3h4v12H3zM12 10a3.5 3.5 0 100 7 3.5 3.5 0 000-7z",
  photo: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 4M16 9h.01",
  phone: "M7 2h10v20H7zM11 18h2",
  laptop: "M5 5h14v10H5zM2 19h20",
  eye: "M2 12c3-5 6-7 10-7s7 2 10 7c-3 5-6 7-10 7s-7-2-10-7zM12 9a3 3 0 100 6 3 3 0 000-6z",
  hand: "M8 13V5.5a1.5 1.5 0 013 0V11V3.5a1.5 1.5 0 013 0V11V5a1.5 1.5 0 013 0v7V8.5a1.5 1.5 0 013 0V15a7 7 0 01-13 3.5L4 13.5a1.5 1.5 0 012.5-1.5L8 14",
  question: "M8 8a4 4 0 116.5 3.1C13 12.2 12 13 12 15M12 20h.01",
  warning: "M12 3L2 21h20zM12 10v5M12 18h.01",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9a4 4 0 010 6M18.5 6a8 8 0 010 12",
  settings: "M3 7h9M18 7h3M3 17h3M12 17h9M15 4a3 3 0 100 6 3 3 0 000-6zM9 14a3 3 0 100 6 3 3 0 000-6z",
  trophy: "M7 3h10v7a5 5 0 01-10 0zM7 5H3c0 4 1 6 4 6M17 5h4c0 4-1 6-4 6M12 15v6M8 21h8",
  book: "M12 6C10 4 6 4 3 4v14c3 0 7 0 9 2 2-2 6-2 9-2V4c-3 0-7 0-9 2zM12 6v14",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  list: "M9 6h12M9 12h12M9 18h12M4 6h.01M4 12h.01M4 18h.01",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 14h10v7H7z",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  open: "M12 15V3M7 8l5-5 5 5M4 20h16",
  bin: "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M10 10v7M14 10v7",
  sparkle: "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c1-4 4-6 8-6s7 2 8 6",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
};

export const icon = (name) =>
  s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: PATHS[name] }));
