// Runs inside KWin 5 or 6. It tells SERVICE what covers the desktop whenever that changes, and keeps
// Plasma's desktop above the wallpaper. The app defines SERVICE and PID before this text.
/* global workspace, callDBus, QTimer, SERVICE, PID */

const isKwin6 = !!workspace.windowList;
const windows = () => (isKwin6 ? workspace.windowList() : workspace.clientList());
const plain = ({ x, y, width, height }) => ({
  x: Math.round(x),
  y: Math.round(y),
  width: Math.round(width),
  height: Math.round(height),
});

function isHere(window) {
  const isOnWorkspace = isKwin6
    ? window.desktops.includes(workspace.currentDesktop)
    : window.desktop === workspace.currentDesktop;
  const activities = Array.from(window.activities || []);
  const isInActivity = activities.length === 0 || activities.includes(workspace.currentActivity);
  return (window.onAllDesktops || isOnWorkspace) && isInActivity;
}

/** A surface of the layer shell, as ours are, cannot be moved. */
const isWallpaper = (window) => window.pid === PID && !window.moveableAcrossScreens;

/**
 * Qt declares Plasma's desktop opaque for good, and KWin then paints nothing under it unless it is faded.
 * KWin rounds that to whole percents whenever the focus moves.
 */
function unsealDesktop(gone) {
  const hasWallpaper = windows().some((it) => it !== gone && isWallpaper(it));
  for (const window of windows().filter((it) => it.desktopWindow && it.pid !== PID))
    window.opacity = hasWallpaper ? 0.99 : 1;
}

let told = "";
function tell(gone) {
  // Panels are listed too, since on Wayland the app knows of no work area.
  const covers = (it) => it !== gone && !it.desktopWindow && !isWallpaper(it) && !it.minimized && isHere(it);
  const panes = windows()
    .filter((it) => covers(it) && (it.normalWindow || it.dialog || it.dock) && it.opacity > 0.99)
    .map((it) => ({ area: plain(it.frameGeometry), is_frameless: it.fullScreen }));
  const text = JSON.stringify(panes);
  if (text !== told) callDBus(SERVICE, "/", "org.livingtree.Panes", "Tell", (told = text));
}

/**
 * Our surface starts on top of its layer, and can come up again later. KWin 5 raises a window only by giving
 * it the focus.
 */
function liftIcons() {
  const focused = workspace.activeClient;
  const isBuried = (desktop) => windows().some((it) => isWallpaper(it) && it.stackingOrder > desktop.stackingOrder);
  const buried = windows().filter((it) => it.desktopWindow && it.pid !== PID && isBuried(it));
  for (const window of buried) {
    if (workspace.raiseWindow) workspace.raiseWindow(window);
    else workspace[isKwin6 ? "activeWindow" : "activeClient"] = window;
  }
  if (focused && buried.length > 0) workspace.activeClient = focused;
}

// KWin tells of a new order while it is still making it.
const liftSoon = new QTimer();
liftSoon.singleShot = true;
liftSoon.interval = 20;
liftSoon.timeout.connect(liftIcons);

function watch(window) {
  const changes = ["frameGeometry", "minimized", "fullScreen", "activities", isKwin6 ? "desktops" : "desktop"];
  for (const change of changes) if (window[change + "Changed"]) window[change + "Changed"].connect(() => tell());
  if (isWallpaper(window) || window.desktopWindow) {
    window.stackingOrderChanged.connect(() => liftSoon.start());
    liftSoon.start();
  }
  unsealDesktop();
  tell();
}

windows().forEach(watch);
(isKwin6 ? workspace.windowAdded : workspace.clientAdded).connect(watch);
(isKwin6 ? workspace.windowRemoved : workspace.clientRemoved).connect((gone) => {
  unsealDesktop(gone);
  tell(gone);
});
workspace.currentDesktopChanged.connect(() => tell());
workspace.currentActivityChanged.connect(() => tell());
tell();
