// Where a task stands. Its status alone would call a rejected purchase done, and a payment under way a question.

/** @typedef {{ kind: string | null, state: string | null }} Asked the task's last approval, as the ledger has it */

/** @param {Asked | null} approval */
export const isUnderWay = (approval) => approval?.state === "approved" || approval?.state === "dispatched";

/** @param {{ status: string, needHuman?: string | null, approval: Asked | null, unjudged?: unknown }} task */
export function standingOf({ status, needHuman, approval, unjudged }) {
  if (status === "done" && unjudged) return "unjudged";
  if (status === "done" && approval?.state === "rejected") return "rejected";
  if (status !== "needs_human" || needHuman !== "payment" || approval?.state === "pending") return status;
  if (isUnderWay(approval) && approval?.kind === "payment") return "paying";
  return approval?.state === "expired" ? "expired" : "running";
}
