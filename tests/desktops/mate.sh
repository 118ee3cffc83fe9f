#!/bin/bash
# MATE 1.26: Marco, Caja's icons and the panel.
. "$(dirname "$0")/common.sh"
export XDG_CURRENT_DESKTOP=MATE XDG_SESSION_TYPE=x11
start_xvfb
start_buses ca.desrt.dconf $(sed -n 's/^Name=//p' /usr/share/dbus-1/services/org.mate.panel.applet.*)
gsettings set org.mate.background picture-filename "$HOME/mine.png"
start_shell() { start shell marco --sm-disable; await has_wm; }
start_shell
start settings mate-settings-daemon
start panel mate-panel
start icons caja --force-desktop --no-default-window
await sh -c 'wmctrl -lx | grep -qi caja'
ready
