// How a site is, in the words and the order that every page uses.

import { capitalised } from "./words.js";

/** @import { SignIn, SiteSummary } from "../types/generated.js" */

/** @type {Partial<Record<SignIn, string>>} */
export const SIGN_IN_TROUBLE = {
  refused: "The site refused the password, so it is no longer sent. Sign in again.",
  awaitingKeyring: "Your keyring is locked or missing. Signing in resumes once it is open.",
  passwordMissing: "The password is not on this computer. Sign in again.",
};

/**
 * 3 for a site that is down, 2 for one that ails, 1 for another that needs the user, and otherwise 0.
 * A failed reading of a site whose home page is well may be a blip, and is no alarm.
 * @param {SiteSummary} site
 */
export function gravity({ state, problem, offline, signIn, muted }) {
  if (state === "down") return 3;
  if (state === "ailing") return 2;
  const isUnseen =
    state === "unknown" && problem !== null && !offline && !muted.some(([id]) => id === "blocked");
  return Number(isUnseen || signIn === "refused");
}

/** @param {SiteSummary} site */
export const needsAttention = (site) => gravity(site) > 0;

/**
 * The state whose colour it gets.
 * @param {SiteSummary} site
 */
export const toneOf = (site) => (gravity(site) === 1 ? "ailing" : site.state);

/** @param {SiteSummary} site */
export function isBlocked({ findings, muted }) {
  return findings.some(({ id }) => id === "blocked") || muted.some(([id]) => id === "blocked");
}

/**
 * What a row of the list says.
 * @param {SiteSummary} site
 * @returns {{ what: string, since?: string, advice?: string }}
 */
export function briefOn(site) {
  const { findings, headline, problem, status } = site;
  const [worst] = findings;
  if (gravity(site) > 1 && worst)
    return { what: capitalised(headline ?? worst.message), since: worst.since, advice: worst.advice };
  if (site.offline) return { what: "This computer is offline" };
  if (site.signIn === "refused") return { what: "Password refused", advice: SIGN_IN_TROUBLE.refused };
  if (problem && site.state === "well")
    return { what: "Up, but its figures could not be read", advice: problem };
  if (problem) return { what: capitalised(status), advice: problem };
  if (site.state === "well") return { what: "Well" };
  if (site.unwatched) return { what: "Not watched" };
  if (!isBlocked(site)) return { what: "Not checked yet" };
  return { what: "Cannot be checked", advice: findings.find(({ id }) => id === "blocked")?.advice };
}
