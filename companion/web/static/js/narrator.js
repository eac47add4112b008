// Decides what is news, and has it said once.

import { noteNames } from "./nicknames.js";
import { robotWords } from "./parts/robots.js";
import { store } from "./store.js";
import { announce, chime } from "./voice.js";

const NOT_NEWS = ["waiting", "ended", "missing"]; // camera faults that the page shows, but that need no voice

let heard = null; // the run and id of the last sentence
let standing = {};

export function narrate() {
  const { run, said, camera, view, troubles, strangers } = store.state;
  noteNames(view);
  const newest = said.at(-1)?.id ?? 0;
  if (heard?.run === run) said.filter(({ id }) => id > heard.id).forEach(({ text }) => announce(text));
  heard = { run, id: newest };

  const now = {
    question: camera.question?.text,
    foul: camera.foul && `${camera.foul.why} ${camera.foul.put_back}`,
    remark: camera.remark?.text,
    fault: camera.fault && !NOT_NEWS.includes(camera.fault.code) && camera.fault.text,
    battery: camera.battery,
    sharing: store.state.sharing_lapsed && "Phones have been shut out since the restart.",
    strangers: strangers > 0 && view && "There is a piece I haven't seen before.",
    trouble: troubles.join(" "),
    alert: view?.alert,
    guide: store.state.guide?.instruction?.words,
    puzzle: store.state.puzzle?.words,
    ...store.state.robots.map(robotWords),
  };
  for (const [name, text] of Object.entries(now)) if (text && text !== standing[name]) announce(text);
  if (now.alert && !standing.alert) chime();
  standing = now;
}
