/** The package's messages are written for the command line. Here they get the page's words. */

/** Advice that the page has in another form. @type {[RegExp, string][]} */
const REWORDINGS = [
  [/--keep keeps them/, "tick “Keep” to keep them"],
  [/^(\w+)_(\w+):/, "$1 $2:"], // an option's key, as its field is labelled
  [/^warning: /, ""],
  [/ (?:that|which) 'grade' may give/, " that it may have"],
  [/, compare it with --show, or mend the text of 'convert'/, ", and compare the clues with it"],
  [/ on the page of 'kakuro-smt serve'/, ""],
];
const FLAG = /(?:^|[ (])--[a-z]/;
const COMMAND =
  /'(?:solve|check|count|verify|explain|convert|hint|steps|grade|generate|render)'(?= )/;

/** Any other advice about flags and commands is left out. @param {string} message */
export function reworded(message) {
  const text = REWORDINGS.reduce((text, [old, better]) => text.replace(old, better), message);
  const isForPage = (/** @type {string} */ part) => !FLAG.test(part) && !COMMAND.test(part);
  const unbracketed = text.replace(/ \([^()]*\)/g, (aside) => (isForPage(aside) ? aside : ""));
  const [cause, ...advice] = unbracketed.split(/(?=[;.] )/);
  return [cause, ...advice.filter(isForPage)].join("");
}

/** The board is sent as JSON, but the user sees no lines. @param {string} message */
export const withoutLine = (message) =>
  message.replace(/^Line \d+: (.)/, (_, first) => first.toUpperCase());

/** @type {Record<string, string>} */
export const SIGNS = { "-": "−", "*": "×", x: "×", "/": "÷" };

/** A sentence about clues, with the operators that the board shows. @param {string} text */
export const withSigns = (text) =>
  text.replace(/(?<=\d)[-*x/](?![a-z])/g, (operator) => SIGNS[operator]);
