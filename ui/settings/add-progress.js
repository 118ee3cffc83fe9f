// A list being added: how far it has got, and then what became of each line.

import { asProblem } from "./backend.js";
import { find, make, setText } from "./dom.js";
import { attempt, perform, whileBusy } from "./feedback.js";
import { go } from "./navigation.js";
import { changeDetector } from "./pacing.js";
import { latest } from "./state.js";
import { count } from "./words.js";

/** @import { Adding, Arrival, Overview } from "../types/generated.js" */

/**
 * What needs a decision comes first.
 * @type {[outcome: Arrival["outcome"], heading: string][]}
 */
const SECTIONS = [
  ["failed", "Could not be read"],
  ["notAnAddress", "Not an address"],
  ["addedAnyway", "Added, although they could not be read"],
  ["duplicate", "In your list already"],
  ["added", "Added"],
];

const dialog = find("#adding-dialog", HTMLDialogElement);
const bar = find("progress", HTMLProgressElement, dialog);
const error = find(".error-text", HTMLElement, dialog);
const [end, addAll] = [find("#end-adding"), find("#add-all-anyway")];
const haveLinesChanged = changeDetector();
let isDismissing = false;

/** @param {Arrival} line */
const isAdded = ({ outcome }) => outcome === "added" || outcome === "addedAnyway";

/**
 * @param {HTMLElement} button
 * @param {Arrival[]} lines
 */
function addAnyway(button, lines) {
  setText(error, "");
  whileBusy(
    button,
    () => perform({ kind: "addAnyway", lines: lines.map(({ line }) => line) }),
    (problem) => setText(error, asProblem(problem).message),
  );
}

/** @param {Arrival} line */
const canBeKept = ({ outcome, canAddAnyway }) => outcome === "failed" && canAddAnyway;

/** @param {Arrival} line */
function row(line) {
  const words = make(
    "span",
    {},
    line.name ? `${line.name} · ${line.text}` : line.text,
    make("small", {}, line.message ?? ""),
  );
  const item = make("li", { className: "row" }, words, make("small", {}, `Line ${line.line}`));
  if (canBeKept(line)) {
    const button = make("button", { ariaLabel: `Add ${line.text} anyway` }, "Add anyway");
    button.onclick = () => addAnyway(button, [line]);
    item.append(button);
  }
  return item;
}

/** @param {Arrival[]} lines */
function sections(lines) {
  return SECTIONS.flatMap(([outcome, heading]) => {
    const own = lines.filter((line) => line.outcome === outcome);
    const summary = make("summary", {}, `${heading} (${own.length})`);
    const open = outcome === "failed" || outcome === "notAnAddress" || own.length === lines.length;
    return own.length === 0
      ? []
      : make("details", { open }, summary, make("ul", { className: "group" }, ...own.map(row)));
  });
}

/** @param {Overview} overview */
export function showAdding({ adding }) {
  if (!adding) return dialog.close();
  if (isDismissing) return;
  const { total, isRunning, lines } = adding;
  const keepable = isRunning ? [] : lines.filter(canBeKept);
  const added = lines.filter(isAdded).length;
  setText(
    find("#adding-heading"),
    isRunning ? "Adding your sites…" : `Added ${added ? count(added, "site") : "no sites"}`,
  );
  setText(find("#adding-summary"), summary(adding, keepable.length));
  Object.assign(bar, { hidden: !isRunning, max: total || 1, value: lines.length });
  setText(end, isRunning ? "Stop" : keepable.length > 0 ? "Leave out" : "Done");
  end.classList.toggle("primary", !isRunning && keepable.length === 0);
  addAll.hidden = keepable.length === 0;
  setText(addAll, keepable.length > 1 ? `Add all ${keepable.length} anyway` : "Add it anyway");
  addAll.onclick = () => addAnyway(addAll, keepable);
  if (!dialog.open) {
    find("#address-dialog", HTMLDialogElement).close();
    setText(error, "");
    dialog.showModal();
  }
  // Lines finish in any order, so they are listed only once they can no longer move.
  if (haveLinesChanged(isRunning || lines)) {
    find("#adding-lines").replaceChildren(...(isRunning ? [] : sections(lines)));
    (addAll.hidden ? end : addAll).focus();
  }
}

/**
 * @param {Adding} adding
 * @param {number} keepable
 */
function summary({ total, isRunning, lines }, keepable) {
  if (isRunning) return `${lines.length} of ${total} done. If you stop, those that were added stay.`;
  const stopped = lines.length < total ? `Stopped after ${lines.length} of ${total}. ` : "";
  if (keepable === 0) return stopped;
  return `${stopped}${count(keepable, "site")} could not be read just now. Add ${keepable > 1 ? "them" : "it"} anyway to see what is wrong, and to hear when that is over.`;
}

end.onclick = () => (latest.adding?.isRunning ? attempt({ kind: "stopAdding" }) : dialog.close());
dialog.onclose = async () => {
  const { adding } = latest;
  if (!adding) return;
  if (adding.isRunning) return attempt({ kind: "stopAdding" });
  isDismissing = true;
  await attempt({ kind: "dismissAdding" });
  isDismissing = false;
  if (adding.lines.some(isAdded)) go("overview");
};
