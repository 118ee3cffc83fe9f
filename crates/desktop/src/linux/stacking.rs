//! Keeps our X11 windows above an opaque desktop, under see-through icons, and out of the way of clicks.

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ClipOrdering, ConnectionExt as _, CreateWindowAux, EventMask,
    PropMode, StackMode, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::Result;
use super::x11::X11;
use crate::BackdropKind;
use crate::panes::ewmh::Window;

/// Window managers obey a restacking that says it comes from a pager.
const FROM_PAGER: u32 = 2;
const NEMO: &str = "nemo-desktop";
/// Programs that draw icons on a transparent window, by the start of their class.
const SEE_THROUGH_ICONS: [&str; 4] = [NEMO, "gjs", "com.rastersoft.ding", "com.desktop.ding"];
/// Time for the compositor to have painted the two windows, and then their swap. A shell that has just
/// started may not paint for seconds.
const BEFORE_SWAP: Duration = Duration::from_millis(250);
const AFTER_SWAP: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Stacking {
    /// The desktop windows, from the bottom up, as they were at the last shuffle.
    shuffled: Vec<u32>,
    shuffle: Option<Shuffle>,
}

/// Cinnamon paints desktop windows in the order in which they came, until two other windows change
/// places. So two unseen ones are made, swapped and destroyed.
struct Shuffle {
    windows: [u32; 2],
    sunk: Option<u32>,
    /// When the window manager was first seen to have done what was last asked.
    heeded_at: Option<Instant>,
}

impl Stacking {
    /// `stack` is all windows and `desktops` those of that type, with their classes, both from the bottom
    /// up. Says whether one of ours is buried.
    pub fn tend(&mut self, x11: &X11, stack: &[u32], desktops: &[(&Window, String)]) -> bool {
        let has_glass = |class: &str| SEE_THROUGH_ICONS.iter().any(|name| class.starts_with(name));
        let mut is_buried = false;
        for (rank, (ours, _)) in desktops.iter().enumerate().filter(|(_, (it, _))| it.is_ours) {
            // A window may close at any moment, and then there is nothing to do.
            let _ = let_clicks_through(x11, ours.id);
            if desktops[..rank].iter().any(|(_, class)| has_glass(class)) {
                let _ = sink(x11, ours.id);
            }
            for (other_rank, (other, class)) in desktops.iter().enumerate() {
                let kind = BackdropKind::of_class(class);
                let is_opaque = kind.is_some() || !(other.has_alpha || has_glass(class));
                if other.is_ours
                    || !other.is_shown
                    || !is_opaque
                    || !other.frame.contains(ours.frame)
                {
                    continue;
                }
                is_buried |= other_rank > rank;
                // KWin and Marco raise their desktop at a click, and then heed no request but this.
                if other_rank > rank || matches!(kind, Some(BackdropKind::Kde | BackdropKind::Mate))
                {
                    let _ = tie(x11, ours.id, other.id);
                }
            }
        }
        let is_under_nemo = desktops.first().is_some_and(|(window, _)| window.is_ours)
            && desktops.iter().any(|(_, class)| class.starts_with(NEMO));
        let order = desktops.iter().map(|(window, _)| window.id).filter(|_| is_under_nemo);
        let _ = self.go_on_shuffling(x11, stack, order.collect());
        is_buried
    }

    fn go_on_shuffling(&mut self, x11: &X11, stack: &[u32], order: Vec<u32>) -> Result<()> {
        if order != self.shuffled {
            self.end_shuffle(x11)?;
            if !order.is_empty() {
                let windows = [unseen_window(x11)?, unseen_window(x11)?];
                self.shuffle = Some(Shuffle { windows, sunk: None, heeded_at: None });
            }
            self.shuffled = order;
        }
        let Some(Shuffle { windows, sunk, heeded_at }) = &mut self.shuffle else { return Ok(()) };
        let mut listed = stack.iter().copied().filter(|id| windows.contains(id));
        let (Some(lower), Some(upper)) = (listed.next(), listed.next()) else { return Ok(()) };
        if *sunk == Some(upper) {
            return Ok(());
        }
        let waited = heeded_at.get_or_insert_with(Instant::now).elapsed();
        if sunk.is_none() && waited >= BEFORE_SWAP {
            (*sunk, *heeded_at) = (Some(upper), None);
            sink(x11, upper)?;
        } else if *sunk == Some(lower) && waited >= AFTER_SWAP {
            self.end_shuffle(x11)?;
        }
        Ok(())
    }

    fn end_shuffle(&mut self, x11: &X11) -> Result<()> {
        for window in self.shuffle.take().into_iter().flat_map(|it| it.windows) {
            x11.server.destroy_window(window)?.ignore_error();
        }
        Ok(())
    }
}

/// Our own input shape is empty, but the window manager's frame around it takes clicks too.
fn let_clicks_through(X11 { server, root, .. }: &X11, id: u32) -> Result<()> {
    let mut frame = id;
    while let parent = server.query_tree(frame)?.reply()?.parent
        && parent != *root
    {
        frame = parent;
    }
    if !server.shape_get_rectangles(frame, SK::INPUT)?.reply()?.rectangles.is_empty() {
        server
            .shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, frame, 0, 0, &[])?
            .ignore_error();
    }
    Ok(())
}

fn sink(X11 { server, root, atoms }: &X11, id: u32) -> Result<()> {
    let request = [FROM_PAGER, x11rb::NONE, StackMode::BELOW.into(), 0, 0];
    let event = ClientMessageEvent::new(32, id, atoms._NET_RESTACK_WINDOW, request);
    let audience = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    server.send_event(false, *root, audience, event)?.ignore_error();
    Ok(())
}

/// A window manager keeps a transient window above the one that it belongs to.
fn tie(x11: &X11, id: u32, owner: u32) -> Result<()> {
    let name = AtomEnum::WM_TRANSIENT_FOR;
    if x11.words(id, [name.into()])? != [[owner]] {
        x11.server
            .change_property32(PropMode::REPLACE, id, name, AtomEnum::WINDOW, &[owner])?
            .ignore_error();
    }
    Ok(())
}

/// A dock has no frame, takes no focus and is in no list of windows.
fn unseen_window(X11 { server, root, atoms }: &X11) -> Result<u32> {
    let (id, class, plain) =
        (server.generate_id()?, WindowClass::INPUT_OUTPUT, CreateWindowAux::new());
    server.create_window(0, id, *root, -10, -10, 1, 1, 0, class, 0, &plain)?.ignore_error();
    let (name, kind) = (atoms._NET_WM_WINDOW_TYPE, [atoms._NET_WM_WINDOW_TYPE_DOCK]);
    server.change_property32(PropMode::REPLACE, id, name, AtomEnum::ATOM, &kind)?.ignore_error();
    server.map_window(id)?.ignore_error();
    Ok(id)
}
