# Sourced by each desktop's script. Usage of those, as any user but root:
#   ./gnome-wayland.sh DIR &     DIR is the user's home; DIR/env appears once the desktop is up
#   (. DIR/env; living-tree-desktop ...)
#   (. DIR/env; outer xdotool key super; shot picture.png)
#   kill $(cat DIR/pid)          ends the desktop and all that was started with DIR/env
set -u
[ "$(id -u)" != 0 ] || { echo "Run it as an ordinary user." >&2; exit 2; }
DIR=$(realpath -m "${1:?a new folder}")
if [ "${TEST_DESKTOP_DIR:-}" != "$DIR" ]; then
  exec env -i TEST_DESKTOP_DIR="$DIR" PATH=/usr/bin:/bin LANG=C.UTF-8 USER="$(id -un)" \
    SIZE="${SIZE:-1280x720}" ICONS="${ICONS:-1}" OUTPUTS="${OUTPUTS:-1}" bash "$0" "$@"
fi
mkdir -p "$DIR"/{Desktop,.config,run,log,services} && chmod 700 "$DIR/run" && cd "$DIR" || exit
echo $$ > "$DIR/pid"
export HOME=$DIR XDG_RUNTIME_DIR=$DIR/run SHELL=/bin/bash
export DBUS_SESSION_BUS_ADDRESS=unix:path=$DIR/run/bus DBUS_SYSTEM_BUS_ADDRESS=unix:path=$DIR/run/system-bus
export LIBGL_ALWAYS_SOFTWARE=1 WEBKIT_DISABLE_DMABUF_RENDERER=1 NO_AT_BRIDGE=1 GTK_A11Y=none GIO_USE_VFS=local
echo 'XDG_DESKTOP_DIR="$HOME/Desktop"' > .config/user-dirs.dirs
echo hello > Desktop/notes.txt; mkdir -p Desktop/Photos
# The user's own wallpaper: a colour that no scene has.
convert -size "$SIZE" xc:'#c020c0' "$HOME/mine.png"

# Shells and buses leave daemons behind. Each of them carries this run's mark in its environment.
ours() { grep -lzx "TEST_DESKTOP_DIR=$DIR" /proc/[0-9]*/environ 2>/dev/null | cut -d/ -f3 | grep -vx $$; }
stop() { trap '' TERM INT; rm -f "$DIR/env"; kill $(jobs -p) $(ours) 2>/dev/null; sleep 2; kill -9 $(jobs -p) $(ours) 2>/dev/null; }
trap stop EXIT; trap exit TERM INT

start() { local name=$1; shift; "$@" >> "$DIR/log/$name.log" 2>&1 & echo $! > "$DIR/$name.pid"; }
await() { for _ in $(seq 240); do "$@" >/dev/null 2>&1 && return; sleep .5; done; echo "Gave up on: $*" >&2; exit 1; }
on_bus() { gdbus call --session -d org.freedesktop.DBus -o / -m org.freedesktop.DBus.NameHasOwner "$1" | grep -q true; }
has_wm() { xprop -root _NET_SUPPORTING_WM_CHECK | grep -q 'window id'; }

start_xvfb() {
  start xvfb Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "${SIZE}x24" 3> "$DIR/display"
  await test -s "$DIR/display"
  export DISPLAY=:$(cat "$DIR/display"); export OUTER_DISPLAY=$DISPLAY
}

# An empty stand-in system bus, and a session bus that starts only the named services on demand.
start_buses() {
  for name in "$@"; do cp $(grep -lx "Name=$name" /usr/share/dbus-1/services/*) "$DIR/services/"; done
  for bus in system-bus bus; do
    cat > "$DIR/$bus.conf" <<CONF
<busconfig><type>session</type><listen>unix:path=$DIR/run/$bus</listen>
$([ $bus = bus ] && echo "<servicedir>$DIR/services</servicedir>")
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>
CONF
    start $bus dbus-daemon --nofork --config-file "$DIR/$bus.conf"; await test -S "$DIR/run/$bus"
  done
}

# What a user does. DIR/env has these too, and a desktop's script replaces those that differ there.
outer() { DISPLAY=$OUTER_DISPLAY "$@"; }
shot() { outer import -window root "$1"; }
cover() {
  if [ -n "${WAYLAND_DISPLAY:-}" ]; then exec foot --maximized sleep 3600; fi
  xmessage -title Cover hello &
  await sh -c 'wmctrl -l | grep -q Cover'; wmctrl -r Cover -b add,maximized_vert,maximized_horz; wait
}
show_desktop() { wmctrl -k on; }
show_windows() { wmctrl -k off; }
go_to_workspace() { wmctrl -s $(($1 - 1)); }
end() { local id=$(cat "$DIR/$1.pid"); kill "$id"; await sh -c "! ps -o state= $id | grep -q '[^Z]'"; }
restart_shell() { end shell; start_shell; }

ready() {
  { export -p | grep -vE '^declare -x (OLDPWD|PWD|SHLVL|_)\b' | sed 's/^declare -x/export/'
    declare -p DIR; declare -f
  } > "$DIR/env.new"; mv "$DIR/env.new" "$DIR/env"
  echo "Ready after $SECONDS s: . $DIR/env"
  while :; do sleep 3600 & wait $!; done
}

overview() {
  gdbus call --session -d org.gnome.Shell -o /org/gnome/Shell -m org.freedesktop.DBus.Properties.Set \
    org.gnome.Shell OverviewActive "<$1>" >/dev/null
}
start_gnome() {
  rm -f "$DIR/log/shell.log"; start shell "$@" --sm-disable
  await grep -q 'GNOME Shell started' "$DIR/log/shell.log"
  overview false
}
gnome_settings() {
  show_desktop() { outer xdotool key super+d; }
  show_windows() { show_desktop; }
  local extensions="'ubuntu-appindicators@ubuntu.com'"
  [ "$ICONS" = 1 ] && extensions+=", 'ding@rastersoft.com'"
  gsettings set org.gnome.shell enabled-extensions "[$extensions]"
  gsettings set org.gnome.shell welcome-dialog-last-shown-version 999
  gsettings set org.gnome.desktop.session idle-delay 0
  gsettings set org.gnome.desktop.notifications show-banners false
  gsettings set org.gnome.desktop.background picture-uri "file://$HOME/mine.png"
  gsettings set org.gnome.desktop.wm.keybindings show-desktop "['<Super>d']"  # as Ubuntu has it
  gsettings set org.gnome.mutter dynamic-workspaces false
}

kde_settings() {
  kwin() { gdbus call --session -d org.kde.KWin -o /KWin -m "org.kde.KWin.$1" "${@:2}" >/dev/null; }
  show_desktop() { outer xdotool key super+d; }
  show_windows() { show_desktop; }
  go_to_workspace() { kwin setCurrentDesktop "$1"; }
  start_shell() { start shell plasmashell --no-respawn; await has_plasma_desktop; }
  export XDG_CURRENT_DESKTOP=KDE KDE_FULL_SESSION=true KDE_SESSION_VERSION=5
  kwriteconfig5 --file kwinrc --group Desktops --key Number 2
  kwriteconfig5 --file kscreenlockerrc --group Daemon --key Autolock false
}
plasma() { gdbus call --session -d org.kde.plasmashell -o /PlasmaShell -m org.kde.PlasmaShell.evaluateScript "$1"; }
has_plasma_desktop() { plasma 'print(desktops().length > 0 && panels().length > 0)' | grep -q true; }
start_plasma() {
  start kded kded5
  start_shell
  plasma "for (const d of desktops()) { d.currentConfigGroup = ['Wallpaper', 'org.kde.image', 'General'];
    d.writeConfig('Image', 'file://$HOME/mine.png') }" >/dev/null
}
