// Whatever would take a game off the table asks first.

import { attempt, post } from "../api.js";
import { go } from "../store.js";
import { confirm } from "./dialog.js";
import { _ } from "../words.js";

/** Goes to the table, or to another `page`, once it has been done. */
export async function putOnTable(path, body = {}, ondone = () => {}, page = "play") {
  const asking = (error) => {
    if (error.code !== "busy") throw error;
    confirm(_("Put that game away?"), error.message, _("Put it away"), () =>
      putOnTable(path, { ...body, replace: true }, ondone, page),
    );
  };
  if (!(await attempt(post(path, { ...body, ask_first: true }).catch(asking)))) return;
  await ondone();
  go(page);
}
