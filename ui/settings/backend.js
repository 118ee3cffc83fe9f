// The app's commands, with their types.

/** @import { Action, Choice, Connection, FindingId, Overview, Problem, Reliability, SiteId } from "../types/generated.js" */

const { invoke } = window.__TAURI__.core;

/** @type {() => Promise<Overview>} */
export const overview = () => invoke("overview");

/**
 * Resolves to what the user should be told although it worked.
 * @type {(action: Action) => Promise<string[]>}
 */
export const act = (action) => invoke("act", { action });

/** @type {(site: SiteId) => Promise<ArrayBuffer>} */
export const thumbnail = (site) => invoke("thumbnail", { site });

/** @type {(choice: Choice) => Promise<ArrayBuffer>} */
export const sample = (choice) => invoke("sample", { choice });

/** @type {(x: number, y: number) => Promise<boolean>} */
export const isOnTrunk = (x, y) => invoke("is_on_trunk", { x, y });

/** @type {() => Promise<number | null>} */
export const progress = () => invoke("progress");

/** @type {() => Promise<void>} */
export const chooseDataFile = () => invoke("choose_data_file");

/** @type {(typed: string) => Promise<string[]>} */
export const places = (typed) => invoke("places", { typed });

/** @type {() => Promise<string | null>} */
export const savePicture = () => invoke("save_picture");

/** @type {(connection: Connection) => Promise<void>} */
export const openApprovalPage = (connection) => invoke("open_approval_page", { connection });

/**
 * Resolves like `act` once the user has approved, or to null if the password has to be pasted.
 * @type {(connection: Connection) => Promise<string[] | null>}
 */
export const signInByApproval = (connection) => invoke("sign_in_by_approval", { connection });

/** @type {(site: SiteId, finding: FindingId | null) => Promise<void>} */
export const openSite = (site, finding) => invoke("open_site", { site, finding });

/** @type {(site: SiteId) => Promise<Reliability | null>} */
export const reliability = (site) => invoke("reliability", { site });

/** @type {() => Promise<boolean>} */
export const startsAtLogin = () => invoke("starts_at_login");

/** @type {(on: boolean) => Promise<void>} */
export const setStartAtLogin = (on) => invoke("set_start_at_login", { on });

/** @type {() => Promise<string>} */
export const diagnostics = () => invoke("diagnostics");

/** @param {() => void} listener */
export function onChange(listener) {
  return window.__TAURI__.webviewWindow.getCurrentWebviewWindow().listen("changed", listener);
}

/**
 * Our commands reject with a `Problem`, and Tauri itself with a string.
 * @param {unknown} error
 * @returns {Problem}
 */
export function asProblem(error) {
  const isProblem = typeof error === "object" && error !== null && "remedy" in error;
  return isProblem ? /** @type {Problem} */ (error) : { message: String(error), remedy: null };
}
