#!/bin/bash
# GNOME Shell 43 on Wayland, nested in Xvfb. ICONS=0 leaves out the desktop icons, as stock GNOME does.
. "$(dirname "$0")/common.sh"
export XDG_CURRENT_DESKTOP=GNOME XDG_SESSION_TYPE=wayland
start_xvfb
start_buses ca.desrt.dconf
gnome_settings
start_gnome env MUTTER_DEBUG_DUMMY_MODE_SPECS="$SIZE" gnome-shell --nested --wayland --wayland-display wayland-test
export WAYLAND_DISPLAY=wayland-test XAUTHORITY=$(ls "$XDG_RUNTIME_DIR"/.mutter-Xwaylandauth.*)
export DISPLAY=$(grep -oP 'Using public X11 display \K:\d+' "$DIR/log/shell.log")
ready
