// Pictures of a site's tree to share, and its posts' covers.

import * as backend from "./backend.js";
import { find, setText } from "./dom.js";
import { toastError, toastSaved, whileBusy } from "./feedback.js";
import { showPicture } from "./pictures.js";

/** @import { Shape, SiteSummary } from "../types/generated.js" */

const dialog = find("#share-dialog", HTMLDialogElement);
const [result, showInFolder] = [find("#share-result p"), find("#share-result button")];

/**
 * @param {string} message
 * @param {"saved" | "failed"} [outcome]
 */
function tell(message, outcome) {
  setText(result, message);
  result.classList.toggle("error-text", outcome === "failed");
  showInFolder.hidden = outcome !== "saved";
}

/**
 * Covers take a while, and the dialog may have been closed by then.
 * @param {string | null} path
 */
const tellSaved = (path) => (path && dialog.open ? tell(`Saved as ${path}`, "saved") : toastSaved(path));

/** @param {unknown} error */
const complain = (error) =>
  dialog.open ? tell(backend.asProblem(error).message, "failed") : toastError(error);

/**
 * @param {string} selector
 * @param {() => Promise<unknown>} work
 */
function onPress(selector, work) {
  find(selector).onclick = () => {
    tell("");
    whileBusy(find(selector), work, complain);
  };
}

/** @param {SiteSummary} site */
export function openShareDialog({ id, name, pictureKey }) {
  const chosen = () => ({
    site: id,
    shape: /** @type {Shape} */ (find("[name=shape]:checked", HTMLInputElement).value),
    card: find("#share-card", HTMLInputElement).checked,
  });
  function preview() {
    const sharing = chosen();
    tell("");
    showPicture(find("canvas", HTMLCanvasElement, dialog), [sharing, name, pictureKey], () =>
      backend.sharePreview(sharing),
    );
  }
  dialog.onchange = preview;
  onPress("#copy-picture", async () => {
    // WebKit allows copying only during the click, so it is given a promise of the picture.
    const png = backend
      .sharePicture(chosen())
      .then((bytes) => new Blob([new Uint8Array(bytes)], { type: "image/png" }));
    await Promise.all([png, navigator.clipboard.write([new ClipboardItem({ "image/png": png })])]);
    tell("Copied. Paste it wherever you like.");
  });
  onPress("#save-share", () => backend.saveToShare(chosen()).then(tellSaved));
  onPress("#save-covers", () => backend.saveCovers(id).then(tellSaved));
  dialog.showModal();
  preview();
}

showInFolder.onclick = () => backend.showInFolder().catch(complain);
