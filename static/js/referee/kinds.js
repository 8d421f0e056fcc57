/** @type {Record<import("../net/types.js").Finding["kind"], string>} what the page calls each */
export const KINDS = {
  error: "Error",
  illegal: "Illegal position",
  "missed-push": "Missed push",
  "false-duplicate": "False duplicate",
  "prunes-solvable": "Solvable, but pruned",
  overestimates: "Overestimate",
  inconsistent: "Inconsistent estimate",
  "wrong-solution": "Wrong answer",
  "expanded-twice": "Expanded twice",
  "not-minimal": "Not the shortest",
};
