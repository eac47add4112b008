// The checks must find these two faults and no others: an unused name, and a field that no answer has.

const unused = 0;

/** @param {import("api").State} state */
export const leader = (state) => state.view?.leader;
