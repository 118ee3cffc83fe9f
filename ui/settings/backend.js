// The app's commands, with their types.

import { inOrder } from "./pacing.js";

/** @import { Action, Choice, Connection, FindingId, History, Lifetime, Overview, Problem, Shape, SiteId, Strip } from "../types/generated.js" */

const { invoke } = window.__TAURI__.core;

/** @type {() => Promise<Overview>} */
export const overview = () => invoke("overview");

/** @type {(action: Action) => Promise<string[]>} */
const actNow = (action) => invoke("act", { action });

/** Commands run side by side, so a choice could be overtaken by the one that it was to replace. */
const choose = inOrder(actNow);
const CHOICE = /^(set.*|select|pin|watch|mute|pause|spotlight)$/;

/**
 * Resolves to what the user should be told although it worked.
 * @param {Action} action
 */
export const act = (action) => (CHOICE.test(action.kind) ? choose : actNow)(action);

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

/** @type {(site: SiteId, finding: FindingId | null, page?: "dashboard" | "write") => Promise<void>} */
export const openSite = (site, finding, page) => invoke("open_site", { site, finding, page });

/** @type {(sites: SiteId[]) => Promise<Strip[]>} */
export const strips = (sites) => invoke("strips", { sites });

/** @type {(site: SiteId) => Promise<History>} */
export const history = (site) => invoke("history", { site });

/** @type {() => Promise<void>} */
export const importSites = () => invoke("import_sites");

/** @type {(format: "csv" | "json") => Promise<string | null>} */
export const exportSites = (format) => invoke("export_sites", { format });

/**
 * The first call for a site reads its past, which may take minutes.
 * @type {(site: SiteId) => Promise<Lifetime>}
 */
export const life = (site) => invoke("life", { site });

/** @type {(site: SiteId, day: string) => Promise<ArrayBuffer>} */
export const pictureOn = (site, day) => invoke("picture_on", { site, day });

/** @type {(site: SiteId, format: string, seconds: number) => Promise<string | null>} */
export const saveClip = (site, format, seconds) => invoke("save_clip", { site, format, seconds });

/** @typedef {{ site: SiteId, shape: Shape, card: boolean }} Sharing */

/** @type {(sharing: Sharing) => Promise<ArrayBuffer>} */
export const sharePreview = (sharing) => invoke("share_preview", sharing);

/** @type {(sharing: Sharing) => Promise<string | null>} */
export const saveToShare = (sharing) => invoke("save_to_share", sharing);

/** @type {(sharing: Sharing) => Promise<ArrayBuffer>} */
export const sharePicture = (sharing) => invoke("share_picture", sharing);

/** @type {(site: SiteId) => Promise<string | null>} */
export const saveCovers = (site) => invoke("save_covers", { site });

/**
 * Shows the file that was saved last.
 * @type {() => Promise<void>}
 */
export const showInFolder = () => invoke("show_in_folder");

/** @type {() => Promise<void>} */
export const closeWindow = () => invoke("close_window");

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
  return isProblem
    ? /** @type {Problem} */ (error)
    : { message: String(error), remedy: null, canAddAnyway: false };
}
