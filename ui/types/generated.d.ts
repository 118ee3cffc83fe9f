// Generated from Rust by a test, which fails when this is stale.

export type Action = { "kind": "add", connection: Connection, credentials: Credentials | null, } | { "kind": "select", site: SiteId, } | { "kind": "refresh", site: SiteId, } | { "kind": "signOut", site: SiteId, } | { "kind": "mute", site: SiteId, finding: FindingId, muted: boolean, } | { "kind": "watch", site: SiteId, watched: boolean, } | { "kind": "relocate", site: SiteId, connection: Connection, } | { "kind": "setForm", site: SiteId, form: Form, } | { "kind": "setLand", site: SiteId, land: Land, } | { "kind": "regrow", site: SiteId, form: Form, } | { "kind": "remove", site: SiteId, } | { "kind": "removeSeveral", sites: Array<SiteId>, } | { "kind": "undo" } | { "kind": "addSeveral", text: string, anyway: boolean, } | { "kind": "addAnyway", lines: Array<number>, } | { "kind": "stopAdding" } | { "kind": "dismissAdding" } | { "kind": "checkNow", sites: Array<SiteId> | null, } | { "kind": "rename", site: SiteId, name: string | null, } | { "kind": "setGroup", sites: Array<SiteId>, group: string | null, } | { "kind": "setTakesTurns", sites: Array<SiteId>, takesTurns: boolean, } | { "kind": "look", site: SiteId | null, 
/**
 * Shows it as it was then, once its lifetime has been asked for.
 */
day?: string | null, } | { "kind": "stopSaving" } | { "kind": "spotlight", feature: Feature | null, } | { "kind": "setPreference", path: string, value: unknown, } | { "kind": "prefer", from: Preferences, to: Preferences, } | { "kind": "pin", monitor: string, pin: Pin, } | { "kind": "pause", paused: boolean, } | { "kind": "tune", tuning: Tuning | null, } | { "kind": "play", transport: Transport, } | { "kind": "dismissNotices" } | { "kind": "quit" };

export type Adding = { total: number, isRunning: boolean, 
/**
 * Those that are finished, in the list's order.
 */
lines: Array<Arrival>, };

export type AlertKinds = { down: boolean, back: boolean, warnings: boolean, comments: boolean, 
/**
 * Whether the tray shows trouble.
 */
tray: boolean, };

export type Arrival = { line: number, 
/**
 * The address as it was given. Plain text.
 */
text: string, outcome: Outcome, 
/**
 * What went wrong, and what to do.
 */
message: string | null, site: SiteId | null, canAddAnyway: boolean, 
/**
 * The name that the list gave it.
 */
name: string | null, };

export type Benefit = "access" | "plugin" | "jetpack";

export type BranchHint = { depth: number, girth: number, length: number, };

export type Checking = { done: number, total: number, };

export type Choice = { "form": Form } | { "land": Land } | { "season": Season } | { "scene": SceneKind };

export type ClipFormat = "gif" | "webp" | "mp4";

export type Columns = { time: string | null, energy: string | null, direction: string | null, mass: string | null, colour: string | null, 
/**
 * For dates such as 01/02/2024. Those that can be read in only one way ignore it.
 */
dateOrder: DateOrder | null, };

export type Condition = "well" | "ailing" | "down" | "unknown";

export type Connection = { address: string, 
/**
 * In PEM format.
 */
certificate: string | null, };

export type CoverOptions = { 
/**
 * Shown instead of the site's latest posts.
 */
title: string | null, 
/**
 * How much say a post's words, sections and tags have, 0 to 1.
 */
influence: number, theme: Theme, };

export type CreatureOptions = { 
/**
 * Steps a second, 0.1 to 200.
 */
speed: number, label: boolean, };

export type Credentials = { user: string, password: string, };

export type DateOrder = "dmy" | "mdy" | "ymd";

export type Day = { day: string, 
/**
 * From 0 to 1, of the time that was watched.
 */
uptime: number | null, responseMs: number | null, posts: number | null, comments: number | null, 
/**
 * In the 14 days up to it.
 */
views: number | null, };

export type Distribution = "chance" | "plantation" | "room" | "mothers";

export type Feature = "trunk" | "leaves" | "blossom" | "ivy" | "flowers" | "butterflies" | "fireflies" | "wind";

export type FeedAddresses = { quakes: string, weather: string, };

export type Field = "siteUrl" | "siteName" | "installEpoch" | "siteAgeDays" | "totalPosts" | "totalPages" | "totalCategories" | "totalTags" | "totalComments" | "activeUsers" | "traffic" | "seoHealth" | "performance" | "branches";

export type Finding = { id: FindingId, level: Level, message: string, 
/**
 * The next step.
 */
advice: string, 
/**
 * The page of wp-admin for that step, if one helps.
 */
link: string | null, since: string, };

export type FindingId = "unreachable" | "serverError" | "blankPage" | "notTheSite" | "certificateInvalid" | "maintenance" | "emptied" | "hidden" | "slow" | "certificateExpiring" | "phpErrors" | "blocked" | "moderation" | "siteHealth" | "mixedContent" | "noTitle" | "noDescription" | "noSitemap";

export type ForestOptions = { 
/**
 * Without one, the site's.
 */
seed: number | null, distribution: Distribution, youngMean: number, 
/**
 * The age that a tree needs to live through a fire.
 */
survivalAge: number, fires: boolean, burnedShare: number, 
/**
 * Shows how long the last chunk took to grow.
 */
readout: boolean, };

export type Form = "oak" | "classic" | "willow" | "pine" | "birch";

export type GroveOptions = { land: Land, 
/**
 * With up to 12 sites, names them all. Those in trouble are named regardless.
 */
names: boolean, };

export type History = { 
/**
 * Oldest first, up to today, with none left out.
 */
days: Array<Day>, 
/**
 * Newest first.
 */
troubles: Array<Spell>, };

export type Icons = "ask" | "keep" | "hide";

export type Land = "valley" | "coast" | "highland" | "river";

export type Level = "note" | "warning" | "critical";

export type Lifetime = { began: string, today: string, milestones: Array<Marker>, isEstimated: boolean, };

export type Marker = { day: string, words: string, };

export type MonitorState = "live" | "still" | "paused" | "blank";

export type MonitorStatus = { name: string, state: MonitorState, 
/**
 * Why it is not moving at its full rate.
 */
reasons: Array<Reason>, 
/**
 * The state and its reasons, in words.
 */
summary: string, 
/**
 * Drawn so far.
 */
frames: number, 
/**
 * What last went wrong with showing it, while that still has its effect.
 */
problem: string | null, 
/**
 * Whether its webview and its scene have been freed, after a long pause.
 */
released: boolean, 
/**
 * Whether small things move in its still.
 */
gentle: boolean, 
/**
 * Its left, top, width and height on the desktop.
 */
area: [number, number, number, number] | null, };

export type Origin = "measured" | "estimated" | "default";

export type Outcome = "added" | "addedAnyway" | "duplicate" | "failed" | "notAnAddress";

export type Overview = { 
/**
 * With the flags of this run applied.
 */
preferences: Preferences, sites: Array<SiteSummary>, shown: Shown, 
/**
 * What the preview shows: the site that is being looked at, or else the same as `shown`.
 */
looked: Shown, adding: Adding | null, checking: Checking | null, saving: Saving | null, 
/**
 * The names of the sites that `undo` brings back.
 */
removed: Array<string>, version: string, paused: boolean, 
/**
 * The series on screen, if there is one. The field has the name of its released key.
 */
meal: SeriesLabel | null, transport: Transport, monitors: Array<MonitorStatus>, 
/**
 * Whether this desktop allows only one of its icons and animation.
 */
isIconsOrAnimation: boolean, 
/**
 * Things that went wrong when nobody had asked for anything.
 */
notices: Array<string>, 
/**
 * The one that the tree's land shows.
 */
season: Season, 
/**
 * Every scene, with what people call it.
 */
scenes: Array<[SceneKind, string]>, };

export type Pin = { site: SiteId | null, scene: SceneKind | null, };

export type Placement = "left" | "centre" | "right";

export type Preferences = { scene: SceneKind, placement: Placement, 
/**
 * Holds the sun at this hour of an equinox, 12 being solar noon. `None` follows the sun.
 */
hour: number | null, season: Season, 
/**
 * Frames a second, 1 to 60.
 */
frameRate: number, quality: Quality, 
/**
 * Shows the finished picture and redraws it only as the light or the site changes.
 */
still: boolean, undergrowth: UndergrowthOptions, cover: CoverOptions, forest: ForestOptions, creature: CreatureOptions, grove: GroveOptions, 
/**
 * A city or coordinates, for the sun and the weather, or `None` for the time zone's.
 */
place: string | null, 
/**
 * Whether the site's name is written on the wallpaper.
 */
caption: boolean, 
/**
 * Whether trouble and news are written on it.
 */
words: boolean, alerts: AlertKinds, rules: Rules, icons: Icons, 
/**
 * Between polls of the site on screen.
 */
pollSeconds: number, 
/**
 * Between visits to each site's home page.
 */
watchSeconds: number, 
/**
 * Before the next site takes its turn; 0 for never.
 */
rotateMinutes: number, 
/**
 * How long a wallpaper is paused before its webview and its scene are freed.
 */
releaseSeconds: number, developerMode: boolean, 
/**
 * What the creature grows from. The field has the name of its stored key.
 */
diet: SeriesSource, 
/**
 * By monitor.
 */
pins: { [key in string]: Pin }, };

export type Problem = { message: string, remedy: Remedy | null, canAddAnyway: boolean, };

export type Quality = "low" | "medium" | "high";

export type Reason = "user" | "covered" | "fullscreen" | "locked" | "displayOff" | "idle" | "asking" | "icons" | "powerSaver" | "reducedMotion" | "noGpu" | "noWebgl" | "noWebview" | "pageFailed" | "windowFailed" | "battery" | "coverUnknown" | "slow" | "starting" | "failing";

export type Regrowth = "changed" | "plugin";

export type Reliability = { 
/**
 * From 0 to 1.
 */
uptime: number, watchedSeconds: number, 
/**
 * The mean wait for the first byte.
 */
responseMs: number | null, };

export type Remedy = { "kind": "tryHttp", address: string, } | { "kind": "signIn" } | { "kind": "trustCertificate" };

export type Report = { 
/**
 * The cursor of the last batch that the page received, or 0 if it holds nothing.
 */
cursor: number, 
/**
 * The surface, in physical pixels.
 */
width: number, height: number, 
/**
 * Frames put on screen since the last request.
 */
framesDrawn: number, 
/**
 * The system asks for less motion.
 */
reducedMotion: boolean, 
/**
 * How long one frame took to be painted through. Only a few of a page's batches are timed.
 */
paintMs: number | null, 
/**
 * The page cannot draw at all.
 */
lacksWebgl: boolean, 
/**
 * What the renderer's name says. WebKit gives none.
 */
hasGpu: boolean | null, };

export type Rules = { covered: boolean, fullscreen: boolean, locked: boolean, displayOff: boolean, idle: boolean, battery: boolean, powerSaver: boolean, reducedMotion: boolean, noGpu: boolean, };

export type Saving = { share: number, secondsLeft: number | null, };

export type SceneKind = "tree" | "undergrowth" | "cover" | "forest" | "creature" | "grove";

export type Season = "auto" | "spring" | "summer" | "autumn" | "winter";

export type SeriesKind = "site" | "quakes" | "rain" | "wind" | "file";

export type SeriesLabel = { 
/**
 * Those that are usable, before a long series is condensed.
 */
rows: number, 
/**
 * What drives each channel.
 */
columns: Columns, 
/**
 * Whether the rows are invented.
 */
isSample: boolean, 
/**
 * A file's other columns that could be chosen.
 */
timeColumns: Array<string>, numberColumns: Array<string>, 
/**
 * Why there are no rows, or no new ones.
 */
problem: string | null, 
/**
 * Whether a date order would solve the problem.
 */
needsDateOrder: boolean, };

export type SeriesSource = { 
/**
 * The kind that is chosen. The field has the name of its stored key.
 */
food: SeriesKind, 
/**
 * A path. It and its columns are remembered while another kind is chosen.
 */
file: string | null, columns: Columns, addresses: FeedAddresses, };

export type Shape = "screen" | "square" | "phone" | "linkPreview";

export type Shown = { kind: ShownKind, site: SiteSummary | null, snapshot: Snapshot, sources: { [key in Field]?: Origin }, 
/**
 * The plugin that a figure comes from, for those that come from one.
 */
plugins: { [key in Field]?: string }, };

export type ShownKind = "site" | "guest" | "file" | "demo";

export type SignIn = "signedOut" | "signedIn" | "refused" | "awaitingKeyring" | "blocked" | "passwordMissing";

export type SiteId = string;

export type SiteSummary = { id: SiteId, 
/**
 * Plain text, not HTML, and unlike any other site's.
 */
name: string, 
/**
 * The same, without what tells it from a namesake.
 */
title: string, 
/**
 * The one that the user gave it.
 */
ownName: string | null, group: string | null, takesTurns: boolean, 
/**
 * What it celebrates today, in a few words.
 */
milestone: string | null, 
/**
 * A few words on its worst trouble.
 */
headline: string | null, responseMs: number | null, 
/**
 * When its home page was last visited.
 */
checkedAt: string | null, certificateExpires: string | null, url: string, 
/**
 * The address as people write it.
 */
label: string, active: boolean, form: Form, land: Land, status: string, 
/**
 * Why the last poll failed, and what to do.
 */
problem: string | null, user: string | null, signIn: SignIn, 
/**
 * What signing in adds on this site.
 */
signInGives: Benefit | null, 
/**
 * Which other tree the site's present identity would grow.
 */
regrowth: Regrowth | null, 
/**
 * Changes when the tree's picture does.
 */
pictureKey: string, 
/**
 * Why the password cannot be used, and what to do.
 */
signInProblem: string | null, 
/**
 * Which figures are missing, and why.
 */
notes: Array<string>, 
/**
 * What the site has in place of posts.
 */
contentName: string | null, state: Condition, 
/**
 * Those that are not muted, worst first.
 */
findings: Array<Finding>, 
/**
 * The muted kinds of finding, each with a few words for it.
 */
muted: Array<[FindingId, string]>, unwatched: boolean, 
/**
 * Whether it cannot be checked because this computer seems to be offline.
 */
offline: boolean, 
/**
 * What signing in adds, and whose account that takes. `None` where it cannot work.
 */
signInOffer: string | null, };

export type Snapshot = { siteAgeDays: number, totalPosts: number, totalPages: number, totalCategories: number, totalTags: number, totalComments: number, 
/**
 * Users now online.
 */
activeUsers: number, 
/**
 * Views in the last 14 days.
 */
traffic: number, 
/**
 * 0 to 1.
 */
seoHealth: number, 
/**
 * 0 to 1.
 */
performance: number, 
/**
 * Part of the wire shape; nothing grows from it.
 */
branches: Array<BranchHint>, siteUrl: string, siteName: string, 
/**
 * Unix seconds of the first thing that happened on the site; 0 if unknown.
 */
installEpoch: number, };

export type Spell = { finding: FindingId, headline: string, level: Level, from: string, 
/**
 * `None` while it lasts.
 */
to: string | null, };

export type Strip = { 
/**
 * Each day's uptime, oldest first. `None` for a day that was not watched.
 */
days: Array<number | null>, reliability: Reliability | null, };

export type Theme = "minimal" | "inverted" | "romantic";

export type Transport = { 
/**
 * Whether the player is paused.
 */
held: boolean, 
/**
 * A serial, of which a new one means a new request, and the share of the growth to go to.
 */
seek: [number, number] | null, };

export type Tuning = { snapshot: Snapshot, form: Form, 
/**
 * `None` follows the settings.
 */
hour: number | null, };

export type UndergrowthOptions = { 
/**
 * Grows the same garden each time; without one, each is new.
 */
seed: number | null, 
/**
 * Garden seconds for each real one, 0.05 to 1.
 */
pace: number, readout: boolean, 
/**
 * Whether a full garden gives way to a new one.
 */
renew: boolean, 
/**
 * Changing this number starts a new garden.
 */
planting: number, };
