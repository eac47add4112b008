// Whatever would take a game off the table asks first.

import { attempt, post } from "../api.js";
import { go } from "../store.js";
import { confirm } from "./dialog.js";

/** Goes to the table once it has been done. */
export async function putOnTable(path, body = {}, ondone = () => {}) {
  const asking = (error) => {
    if (error.code !== "busy") throw error;
    confirm("Put that game away?", error.message, "Put it away", () =>
      putOnTable(path, { ...body, replace: true }, ondone),
    );
  };
  if (!(await attempt(post(path, { ...body, ask_first: true }).catch(asking)))) return;
  ondone();
  go("play");
}
