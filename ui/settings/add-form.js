// Asking for addresses: at first run, for more sites, and when a site has moved.

import { asProblem, importSites } from "./backend.js";
import { find, findAll, isShown, setBanner } from "./dom.js";
import { perform, toast, toastError, whileBusy } from "./feedback.js";
import { go } from "./navigation.js";
import { CLOSED, openSignIn } from "./sign-in.js";
import { latest, refresh } from "./state.js";

/** @import { Connection, Remedy, SiteSummary } from "../types/generated.js" */

/** No certificate is longer, and a wrong file may be huge. */
const MAX_CERTIFICATE_BYTES = 65536;
const MAX_ROWS = 6;

/** @type {Record<Remedy["kind"], string>} */
const REMEDIES = { tryHttp: "Try http", signIn: "Sign in…", trustCertificate: "Choose certificate…" };

const dialog = find("#address-dialog", HTMLDialogElement);

/**
 * Several lines, a row of a table, or several addresses in a line. "my blog" is one, mistyped.
 * @param {string} text
 */
function isList(text) {
  const addresses = text.split(/[\s,;]+/).filter((word) => /\w\.\w|:\/\//.test(word));
  return /[\n\t]/.test(text.trim()) || addresses.length > 1;
}

/**
 * @param {string} verb The label of its button.
 * @param {SiteSummary | null} moving The site whose address is to change, or null to add sites.
 */
function addressForm(verb, moving) {
  const copy = document.importNode(find("#address-form", HTMLTemplateElement).content, true);
  const form = find("form", HTMLFormElement, copy);
  const address = find("[name=address]", HTMLTextAreaElement, form);
  const certificate = find("[name=certificate]", HTMLInputElement, form);
  const submit = find("[type=submit]", HTMLElement, form);
  const banner = find(".banner", HTMLElement, form);
  const remedyButton = find("[data-remedy]", HTMLElement, form);
  const anywayButton = find("[data-anyway]", HTMLElement, form);
  const importButton = find("[data-import]", HTMLElement, form);
  let known = new Set();

  /** @returns {Promise<Connection>} */
  const readConnection = async () => ({
    address: address.value.trim(),
    certificate: (await certificate.files?.[0]?.slice(0, MAX_CERTIFICATE_BYTES).text()) ?? null,
  });

  /** @param {string | null} message */
  function complain(message) {
    setBanner(banner, message);
    address.ariaInvalid = String(message !== null);
  }

  function close() {
    form.reset();
    edited();
    // A slow site may answer when the dialog has been cancelled and opened again for another.
    if (dialog.contains(form)) dialog.close();
  }

  function finishOne() {
    const isAwaited = isShown(form) || known.size === 0;
    close();
    if (moving) return;
    const added = latest.sites.find(({ id }) => !known.has(id));
    if (!added) toast("That site is in your list already.");
    else if (isAwaited) go("site", added.id);
  }

  /** @param {boolean} anyway */
  const sendList = (anyway) => perform({ kind: "addSeveral", text: address.value, anyway }).then(close);

  async function send() {
    complain(null);
    if (!moving && isList(address.value)) return sendList(false);
    known = new Set(latest.sites.map(({ id }) => id));
    const connection = await readConnection();
    await perform(
      moving
        ? { kind: "relocate", site: moving.id, connection }
        : { kind: "add", connection, credentials: null },
    );
    finishOne();
  }

  /** @param {Remedy} remedy */
  async function apply(remedy) {
    if (remedy.kind === "tryHttp") {
      address.value = remedy.address;
      form.requestSubmit();
    } else if (remedy.kind === "trustCertificate") {
      certificate.click();
    } else {
      openSignIn(await readConnection(), CLOSED, "", finishOne);
    }
  }

  /** @param {unknown} error */
  function fail(error) {
    if (!isShown(form)) return toastError(error);
    const { message, remedy, canAddAnyway } = asProblem(error);
    complain(message);
    remedyButton.hidden = !remedy;
    remedyButton.textContent = remedy && REMEDIES[remedy.kind];
    remedyButton.onclick = remedy && (() => apply(remedy));
    anywayButton.hidden = !canAddAnyway || moving !== null;
    address.focus();
  }

  function edited() {
    complain(null);
    address.rows = Math.min(address.value.split("\n").length, MAX_ROWS);
    // A certificate is trusted for the site that it was chosen for, and no other.
    certificate.value = "";
  }

  submit.textContent = verb;
  importButton.hidden = moving !== null;
  importButton.onclick = () =>
    whileBusy(importButton, () => importFile().then((began) => began && close()), fail);
  anywayButton.onclick = () => whileBusy(anywayButton, () => sendList(true), fail);
  address.value = moving?.url ?? "";
  address.oninput = edited;
  address.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || (event.shiftKey && !moving)) return;
    event.preventDefault();
    form.requestSubmit();
  };
  certificate.onchange = () => form.requestSubmit();
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, send, fail);
  };
  return form;
}

/** Resolves to whether a file was chosen. */
async function importFile() {
  await importSites();
  await refresh();
  return latest.adding !== null;
}

/** @param {SiteSummary | null} moving */
export function openAddressDialog(moving) {
  find("#address-heading").textContent = moving ? "Change address" : "Add sites";
  find("#address-hint").textContent = moving
    ? "For a site that has moved. It keeps its tree."
    : "Type an address, or paste a whole list of them, from a spreadsheet if you like.";
  find("#address-slot").replaceChildren(addressForm(moving ? "Change" : "Add", moving));
  dialog.showModal();
}

for (const button of findAll("[data-import]", HTMLButtonElement))
  button.onclick = () => whileBusy(button, importFile, toastError);
find("#welcome-form").append(addressForm("Grow my tree", null));
find("#add-site").onclick = () => openAddressDialog(null);
