// The window. Each page has its files under its own name: overview, site, wallpaper and settings.

import { Player } from "../wallpaper/player.js";
import { showAdding } from "./add-progress.js";
import { find } from "./dom.js";
import { toastError } from "./feedback.js";
import { focusPage, showPlace } from "./navigation.js";
import { showOverview } from "./overview.js";
import { showPreferences } from "./preferences.js";
import { showSettings } from "./settings.js";
import "./shortcuts.js";
import { showSite } from "./site.js";
import { showLegend } from "./site-legend.js";
import { keepDrawn } from "./state.js";
import { showStatusBar } from "./status-bar.js";
import { showTuner } from "./tuner.js";
import { showWallpaper } from "./wallpaper.js";

// Nothing shows until there is something true to show, and then the pages can measure themselves.
const reveal = () => void (document.body.hidden = false);

await keepDrawn([
  reveal,
  showPlace,
  showOverview,
  showSite,
  showLegend,
  showWallpaper,
  showSettings,
  showPreferences,
  showStatusBar,
  showAdding,
  showTuner,
]).catch((error) => {
  reveal();
  toastError(error);
});
focusPage();
new Player(find("#preview", HTMLCanvasElement));
