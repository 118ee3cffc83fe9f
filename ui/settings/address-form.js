// Asking for a site's address: at first run, for another site, and when a site has moved.

import { asProblem } from "./backend.js";
import { find, setBanner } from "./dom.js";
import { perform, whileBusy } from "./feedback.js";
import { CLOSED, openSignIn } from "./sign-in.js";

/** @import { Connection, Remedy, SiteSummary } from "../types/generated.js" */

/** No certificate is longer, and a wrong file may be huge. */
const MAX_CERTIFICATE_BYTES = 65536;

/** @type {Record<Remedy["kind"], string>} */
const REMEDIES = { tryHttp: "Try http", signIn: "Sign in…", trustCertificate: "Choose certificate…" };

/**
 * @param {string} verb The label of its button.
 * @param {SiteSummary | null} moving The site whose address is to change, or null to add one.
 * @param {() => void} [onDone]
 */
export function addressForm(verb, moving, onDone) {
  const copy = document.importNode(find("#address-form", HTMLTemplateElement).content, true);
  const form = find("form", HTMLFormElement, copy);
  const address = find("[name=address]", HTMLInputElement, form);
  const certificate = find("[name=certificate]", HTMLInputElement, form);
  const submit = find("[type=submit]", HTMLElement, form);
  const banner = find(".banner", HTMLElement, form);
  const remedyButton = find("button", HTMLElement, banner);

  /** @returns {Promise<Connection>} */
  const readConnection = async () => ({
    address: address.value,
    certificate: (await certificate.files?.[0]?.slice(0, MAX_CERTIFICATE_BYTES).text()) ?? null,
  });

  /** @param {string | null} message */
  function complain(message) {
    setBanner(banner, message);
    address.ariaInvalid = String(message !== null);
  }

  function finish() {
    form.reset();
    complain(null);
    onDone?.();
  }

  async function send() {
    complain(null);
    const connection = await readConnection();
    await perform(
      moving
        ? { kind: "relocate", site: moving.id, connection }
        : { kind: "add", connection, credentials: null },
    );
    finish();
  }

  /** @param {Remedy} remedy */
  async function apply(remedy) {
    if (remedy.kind === "tryHttp") {
      address.value = remedy.address;
      form.requestSubmit();
    } else if (remedy.kind === "trustCertificate") {
      certificate.click();
    } else {
      openSignIn(await readConnection(), CLOSED, "", finish);
    }
  }

  /** @param {unknown} error */
  function fail(error) {
    const { message, remedy } = asProblem(error);
    complain(message);
    remedyButton.hidden = !remedy;
    remedyButton.textContent = remedy && REMEDIES[remedy.kind];
    remedyButton.onclick = remedy && (() => apply(remedy));
    address.focus();
  }

  submit.textContent = verb;
  address.value = moving?.url ?? "";
  address.oninput = () => {
    complain(null);
    // A certificate is trusted for the site that it was chosen for, and no other.
    certificate.value = "";
  };
  certificate.onchange = () => form.requestSubmit();
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, send, fail);
  };
  return form;
}

/** @param {SiteSummary | null} moving */
export function openAddressDialog(moving) {
  const dialog = find("#address-dialog", HTMLDialogElement);
  find("#address-heading").textContent = moving ? "Change address" : "Add a site";
  find("#address-dialog > .hint").textContent = moving
    ? "For a site that has moved. It keeps its tree."
    : "Enter its address, or paste a link to any of its pages.";
  // A slow site may answer when the dialog has been cancelled and opened again for another.
  const form = addressForm(moving ? "Change" : "Add site", moving, () => form.isConnected && dialog.close());
  find("#address-slot").replaceChildren(form);
  dialog.showModal();
}
