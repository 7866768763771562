// The daemon words things for a terminal too. Here, buttons stand in for its commands, and no id means anything.

const NAMED_BY_ID = /\b(task|approval) '?[0-9a-f]{8,12}\b'?/gi;
const COMMAND_WITH_ID = / ?(?:Run|Send it with) `openfang (?:tasks|approvals) \w+ [0-9a-f]{8,12}\b[^`]*`(?:[^`.\n]|`[^`]*`)*\.?/g;
const ESCAPE = /\\([\\`*_[\]<>|])/g;
const SECRET = /\{\{vault:[^{}]+\}\}/g;

/** @param {string} text */
export const hidingSecrets = (text) => text.replace(SECRET, "••••••");

/** @param {string} text */
export const withoutCommands = (text) => hidingSecrets(text.replace(COMMAND_WITH_ID, ""));

/**
 * What a task said before it put an approval in words, which a card shows better.
 * @param {string} question
 */
export const beforeApproval = (question) => question.match(/^([^]*)^\*\*(?:Purchase )?Approval Required\*\*$/m)?.[1].trim();

/**
 * An error or a warning, as text.
 * @param {string} message
 */
export const plain = (message) =>
  withoutCommands(message)
    .replace(/(?<!\\)\*\*(.+?)\*\*/g, "$1")
    .replace(ESCAPE, "$1")
    .replace(/There is no (task|approval) '.*/, "There is no such $1. It may have been removed for its age.")
    .replace(/ ?The open question is [0-9a-f]{8,12}\./, " A new question has taken its place.")
    .replace(NAMED_BY_ID, (_, noun) => `${noun[0] === noun[0].toUpperCase() ? "That" : "that"} ${noun.toLowerCase()}`);

/**
 * Whether a longer text has already said this.
 * @param {string} text
 * @param {string} message
 */
export function says(text, message) {
  /** @param {string} one */
  const bare = (one) => plain(one).replace(/\s+/g, " ").replace(/[.… ]+$/, "");
  return bare(text).includes(bare(message));
}
