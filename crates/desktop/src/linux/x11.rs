//! X11, through the properties of the Extended Window Manager Hints.

use x11rb::connection::Connection;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, GetPropertyReply, MapState};
use x11rb::rust_connection::RustConnection;

use super::Result;
use super::stacking::Stacking;
use crate::panes::ewmh::Window;
use crate::{BackdropKind, Rect, Survey};

x11rb::atom_manager! {
    pub(super) Atoms: AtomsCookie {
        _GTK_FRAME_EXTENTS,
        _NET_CLIENT_LIST_STACKING,
        _NET_CURRENT_DESKTOP,
        _NET_FRAME_EXTENTS,
        _NET_RESTACK_WINDOW,
        _NET_SHOWING_DESKTOP,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WORKAREA,
        _NET_WM_DESKTOP,
        _NET_WM_PID,
        _NET_WM_STATE,
        _NET_WM_STATE_BELOW,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DESKTOP,
        _NET_WM_WINDOW_TYPE_DOCK,
    }
}

const ALL_WORKSPACES: u32 = u32::MAX;
const MAX_PROPERTY_WORDS: u32 = 4096;
pub(super) struct X11 {
    pub server: RustConnection,
    pub root: u32,
    pub atoms: Atoms,
}

impl X11 {
    pub fn connect() -> Option<Self> {
        let (server, screen) = x11rb::connect(None).ok()?;
        let atoms = Atoms::new(&server).ok()?.reply().ok()?;
        Some(Self { root: server.setup().roots[screen].root, server, atoms })
    }

    pub fn survey(&self, survey: &mut Survey, stacking: &mut Stacking) -> Result<()> {
        let atoms = &self.atoms;
        let [stack, workspace, showing_desktop] = self.words(
            self.root,
            [
                atoms._NET_CLIENT_LIST_STACKING,
                atoms._NET_CURRENT_DESKTOP,
                atoms._NET_SHOWING_DESKTOP,
            ],
        )?;
        // A window may close at any moment, and then it covers nothing.
        let windows: Vec<_> = stack.iter().filter_map(|&id| self.window(id).ok()).collect();
        let workspace = workspace.first().copied().unwrap_or(0);
        let panes = windows.iter().filter_map(|window| window.pane(workspace));
        survey.panes = Some(panes.filter(|_| showing_desktop != [1]).collect());
        survey.signals.display_off |= self.is_display_off().unwrap_or(false);

        let mut desktops = Vec::new();
        for window in windows.iter().filter(|window| window.is_desktop) {
            let class = self.class(window.id).unwrap_or_default();
            if let Some(desktop) = BackdropKind::of_class(&class) {
                survey.icon_desktop = Some(desktop);
                survey.shell[1] = survey.shell[1].max(window.id);
            }
            desktops.push((window, class));
        }
        survey.is_buried = stacking.tend(self, &stack, &desktops);
        Ok(self.server.flush()?)
    }

    fn window(&self, id: u32) -> Result<Window> {
        let atoms = &self.atoms;
        let attributes = self.server.get_window_attributes(id)?;
        let (size, corner) = (
            self.server.get_geometry(id)?,
            self.server.translate_coordinates(id, self.root, 0, 0)?,
        );
        let [kind, state, workspace, border, shadow, process] = self.words(
            id,
            [
                atoms._NET_WM_WINDOW_TYPE,
                atoms._NET_WM_STATE,
                atoms._NET_WM_DESKTOP,
                atoms._NET_FRAME_EXTENTS,
                atoms._GTK_FRAME_EXTENTS,
                atoms._NET_WM_PID,
            ],
        )?;
        let extent =
            |sides: &[u32], side| sides.get(side).map_or(0, |&width: &u32| i32::from(width as u16));
        let [left, right, top, bottom] =
            [0, 1, 2, 3].map(|side| extent(&border, side) - extent(&shadow, side));
        let (size, corner) = (size.reply()?, corner.reply()?);
        let is_ours = process == [std::process::id()];
        Ok(Window {
            id,
            is_ours,
            has_alpha: size.depth == 32,
            frame: Rect {
                x: i32::from(corner.dst_x) - left,
                y: i32::from(corner.dst_y) - top,
                width: i32::from(size.width) + left + right,
                height: i32::from(size.height) + top + bottom,
            },
            is_shown: attributes.reply()?.map_state == MapState::VIEWABLE
                && !state.contains(&atoms._NET_WM_STATE_HIDDEN),
            workspace: workspace.first().copied().filter(|&it| it != ALL_WORKSPACES),
            is_desktop: kind.contains(&atoms._NET_WM_WINDOW_TYPE_DESKTOP)
                || (is_ours && state.contains(&atoms._NET_WM_STATE_BELOW)),
            is_fullscreen: state.contains(&atoms._NET_WM_STATE_FULLSCREEN),
        })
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
    pub fn words<const N: usize>(&self, id: u32, names: [u32; N]) -> Result<[Vec<u32>; N]> {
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
