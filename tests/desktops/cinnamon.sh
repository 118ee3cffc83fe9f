#!/bin/bash
# Cinnamon 5.6 on X11, with Nemo's icons.
. "$(dirname "$0")/common.sh"
export XDG_CURRENT_DESKTOP=X-Cinnamon XDG_SESSION_TYPE=x11
start_xvfb
start_buses ca.desrt.dconf
gsettings set org.cinnamon.desktop.background picture-uri "file://$HOME/mine.png"
start_shell() { start shell cinnamon --x11 --sm-disable; await on_bus org.Cinnamon; await has_wm; }
start_shell
start background csd-background
start icons nemo-desktop
await sh -c 'wmctrl -lx | grep -q nemo-desktop'
ready
