#!/bin/bash
# GNOME Shell 43 on X11. ICONS=0 leaves out the desktop icons, as stock GNOME does.
. "$(dirname "$0")/common.sh"
export XDG_CURRENT_DESKTOP=GNOME XDG_SESSION_TYPE=x11
start_xvfb
start_buses ca.desrt.dconf
gnome_settings
start_shell() { start_gnome gnome-shell --x11; }
start_shell
ready
