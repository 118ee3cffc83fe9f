//! X11, through the properties of the Extended Window Manager Hints.

use x11rb::connection::Connection;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ClipOrdering, ConnectionExt as _, EventMask, GetPropertyReply,
    MapState, StackMode,
};
use x11rb::rust_connection::RustConnection;

use super::Result;
use crate::panes::ewmh::Window;
use crate::{IconDesktop, Rect, Survey};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _GTK_FRAME_EXTENTS,
        _NET_CLIENT_LIST_STACKING,
        _NET_CURRENT_DESKTOP,
        _NET_FRAME_EXTENTS,
        _NET_RESTACK_WINDOW,
        _NET_SHOWING_DESKTOP,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_DESKTOP,
        _NET_WM_PID,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DESKTOP,
    }
}

const ALL_WORKSPACES: u32 = u32::MAX;
/// Window managers obey a restacking that says it comes from a pager.
const FROM_PAGER: u32 = 2;
const MAX_PROPERTY_WORDS: u32 = 4096;
/// Programs that draw icons on a transparent window, by the start of their class.
const SEE_THROUGH_ICONS: [&str; 4] =
    ["nemo-desktop", "gjs", "com.rastersoft.ding", "com.desktop.ding"];

pub(super) struct X11 {
    server: RustConnection,
    root: u32,
    atoms: Atoms,
}

impl X11 {
    pub fn connect() -> Option<Self> {
        let (server, screen) = x11rb::connect(None).ok()?;
        let atoms = Atoms::new(&server).ok()?.reply().ok()?;
        Some(Self { root: server.setup().roots[screen].root, server, atoms })
    }

    pub fn survey(&self, survey: &mut Survey) -> Result<()> {
        let atoms = &self.atoms;
        let [stack, workspace, showing_desktop, manager] = self.words(
            self.root,
            [
                atoms._NET_CLIENT_LIST_STACKING,
                atoms._NET_CURRENT_DESKTOP,
                atoms._NET_SHOWING_DESKTOP,
                atoms._NET_SUPPORTING_WM_CHECK,
            ],
        )?;
        // A window may close at any moment, and then it covers nothing.
        let windows: Vec<_> = stack.into_iter().filter_map(|id| self.window(id).ok()).collect();
        let workspace = workspace.first().copied().unwrap_or(0);
        let panes = windows.iter().filter_map(|window| window.pane(workspace));
        survey.panes = Some(panes.filter(|_| showing_desktop != [1]).collect());
        survey.signals.display_off |= self.is_display_off().unwrap_or(false);
        survey.shell[0] = manager.first().copied().unwrap_or(0);

        let mut is_over_icons = false;
        for &Window { id, .. } in windows.iter().filter(|window| window.is_desktop) {
            if self.words(id, [atoms._NET_WM_PID]).is_ok_and(|[pid]| pid == [std::process::id()]) {
                let _ = self.give_way(id, is_over_icons);
                continue;
            }
            let class = self.class(id).unwrap_or_default();
            is_over_icons |= SEE_THROUGH_ICONS.iter().any(|name| class.starts_with(name));
            if let Some(desktop) = IconDesktop::of_class(&class) {
                survey.icon_desktop = Some(desktop);
                survey.shell[1] = survey.shell[1].max(id);
            }
        }
        Ok(self.server.flush()?)
    }

    fn window(&self, id: u32) -> Result<Window> {
        let atoms = &self.atoms;
        let attributes = self.server.get_window_attributes(id)?;
        let (size, corner) = (
            self.server.get_geometry(id)?,
            self.server.translate_coordinates(id, self.root, 0, 0)?,
        );
        let [kind, state, workspace, border, shadow] = self.words(
            id,
            [
                atoms._NET_WM_WINDOW_TYPE,
                atoms._NET_WM_STATE,
                atoms._NET_WM_DESKTOP,
                atoms._NET_FRAME_EXTENTS,
                atoms._GTK_FRAME_EXTENTS,
            ],
        )?;
        let extent =
            |sides: &[u32], side| sides.get(side).map_or(0, |&width: &u32| i32::from(width as u16));
        let [left, right, top, bottom] =
            [0, 1, 2, 3].map(|side| extent(&border, side) - extent(&shadow, side));
        let (size, corner) = (size.reply()?, corner.reply()?);
        Ok(Window {
            id,
            frame: Rect {
                x: i32::from(corner.dst_x) - left,
                y: i32::from(corner.dst_y) - top,
                width: i32::from(size.width) + left + right,
                height: i32::from(size.height) + top + bottom,
            },
            is_shown: attributes.reply()?.map_state == MapState::VIEWABLE
                && !state.contains(&atoms._NET_WM_STATE_HIDDEN),
            workspace: workspace.first().copied().filter(|&it| it != ALL_WORKSPACES),
            is_desktop: kind.contains(&atoms._NET_WM_WINDOW_TYPE_DESKTOP),
            is_fullscreen: state.contains(&atoms._NET_WM_STATE_FULLSCREEN),
        })
    }

    /// Lets clicks through one of our windows, and sinks it if it has landed on the icons.
    fn give_way(&self, id: u32, is_over_icons: bool) -> Result<()> {
        // Our own input shape is empty, but the window manager's frame around it takes clicks too.
        let mut frame = id;
        while let parent = self.server.query_tree(frame)?.reply()?.parent
            && parent != self.root
        {
            frame = parent;
        }
        if !self.server.shape_get_rectangles(frame, SK::INPUT)?.reply()?.rectangles.is_empty() {
            self.server
                .shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, frame, 0, 0, &[])?
                .ignore_error();
        }
        if is_over_icons {
            let request = [FROM_PAGER, x11rb::NONE, StackMode::BELOW.into(), 0, 0];
            let event = ClientMessageEvent::new(32, id, self.atoms._NET_RESTACK_WINDOW, request);
            let audience = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.server.send_event(false, self.root, audience, event)?.ignore_error();
        }
        Ok(())
    }

    fn is_display_off(&self) -> Result<bool> {
        let power = self.server.dpms_info()?.reply()?;
        Ok(power.state && power.power_level != DPMSMode::ON)
    }

    fn class(&self, id: u32) -> Result<String> {
        let [class] = self.properties(id, [AtomEnum::WM_CLASS.into()])?;
        Ok(String::from_utf8_lossy(&class.value).to_lowercase())
    }

    /// A property that is missing is empty.
    fn words<const N: usize>(&self, id: u32, names: [u32; N]) -> Result<[Vec<u32>; N]> {
        Ok(self.properties(id, names)?.map(|reply| reply.value32().into_iter().flatten().collect()))
    }

    /// All are asked for before any is awaited, which makes it one round trip.
    fn properties<const N: usize>(
        &self,
        id: u32,
        names: [u32; N],
    ) -> Result<[GetPropertyReply; N]> {
        let ask =
            |name| self.server.get_property(false, id, name, AtomEnum::ANY, 0, MAX_PROPERTY_WORDS);
        let replies = names.map(ask).into_iter().map(|cookie| Ok(cookie?.reply()?));
        Ok(replies
            .collect::<Result<Vec<_>>>()?
            .try_into()
            .map_err(|_| "one reply for each name")?)
    }
}
