// Decides what is news at this device's level of talk, and has it said once.

import { noteNames } from "./nicknames.js";
import { doubtsAboutScores } from "./parts/calls.js";
import { robotWords } from "./parts/robots.js";
import { setting, store } from "./store.js";
import { announce, chime } from "./voice.js";
import { _, list, ngettext, sentences } from "./words.js";

/** @typedef {import("./store.js").View} View */

const NOT_NEWS = ["waiting", "ended", "missing"]; // camera faults that the page shows, but that need no voice

/** @returns {"needs" | "turns" | "moves"} */
export const talkLevel = () => setting("talk", "moves");

/** @type {{run: string, id: number, key: string, prompt: string, scores: string} | null} */
let heard = null;
/** @type {Record<string, string | false | null | undefined>} */
let standing = {};
const asked = { about: "", questions: new Set() }; // one may come and go while the camera makes up its mind

export function theScore(/** @type {View} */ { players }) {
  const each = players.map(({ name, score }) =>
    ngettext("{name} has {count} point", "{name} has {count} points", score, { name }),
  );
  return _("{scores}.", { scores: list(each) });
}

/** What is waiting for the family just now. */
export function standingWords() {
  const { question, foul, guide, ...others } = whatStands();
  const robots = Object.entries(others).flatMap(([name, words]) => (name.startsWith("robot") ? [words] : []));
  return [foul || question, guide, ...robots];
}

function whatStands() {
  const { camera, view, troubles, strangers, where, guide, puzzle, robots, reading, sharing_lapsed } = store.state;
  const { question, foul } = camera;
  return {
    question: question && sentences(question.text, !foul && where),
    foul: foul && sentences(foul.why, foul.put_back, where),
    remark: talkLevel() !== "needs" && camera.remark?.text,
    fault: camera.fault && !NOT_NEWS.includes(camera.fault.code) && camera.fault.text,
    battery: camera.battery,
    sharing: sharing_lapsed && _("Phones have been shut out since the restart."),
    strangers: strangers > 0 && view && _("There is a piece I haven't seen before."),
    untaught: view && reading?.reason === "untaught" && reading.status === "empty" && reading.why,
    twice: sentences(...doubtsAboutScores().map(({ words }) => words)),
    trouble: sentences(...troubles),
    alert: view?.alert,
    guide: guide?.instruction?.words,
    puzzle: puzzle?.words,
    ...Object.fromEntries(robots.map((robot) => [`robot ${robot.seat}`, robotWords(robot)])),
  };
}

export function narrate() {
  const { run, said, view, key, camera } = store.state;
  noteNames(view);
  const now = {
    run,
    key,
    id: said.at(-1)?.id ?? 0,
    prompt: view?.shown.prompt ?? "",
    scores: view ? theScore(view) : "",
  };
  const words = heard?.run === run ? newsSince(heard, now) : [];
  heard = now;

  const about = `${key} ${view?.version}`;
  if (asked.about !== about) Object.assign(asked, { about, questions: new Set() });
  const stands = whatStands();
  for (const [name, text] of Object.entries(stands)) {
    const again = name === "question" && (asked.questions.has(text) || standing.id === `${camera.question?.id}`);
    if (text !== standing[name] && !again) words.push(text);
  }
  asked.questions.add(stands.question);
  if (stands.alert && !standing.alert) chime();
  standing = { ...stands, id: camera.question ? `${camera.question.id}` : standing.id };
  announce(sentences(...words));
}

/**
 * Every announcement ends with what to do next, which is worth hearing only when it has changed.
 * @param {NonNullable<typeof heard>} before @param {NonNullable<typeof heard>} now
 */
function newsSince(before, now) {
  const { said, view } = store.state;
  const [level, fresh] = [talkLevel(), said.filter(({ id }) => id > before.id)];
  /** @type {(string | false | null | undefined)[]} */
  const words = fresh.map(({ happened, routine }) => (level === "moves" || !routine) && happened);
  const ending = view?.shown.over || view?.closing;
  if (!view || (level === "needs" && !ending)) return words;
  const prompted = now.key !== before.key || fresh.some(({ prompt }) => prompt) || level === "turns";
  const scored = now.key === before.key && now.scores !== before.scores && level !== "needs";
  if (!prompted) now.prompt = before.prompt;
  return [...words, scored && now.scores, (now.prompt !== before.prompt || now.key !== before.key) && now.prompt];
}
