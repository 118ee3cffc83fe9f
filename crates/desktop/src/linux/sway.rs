//! sway's IPC, which tells where every window is.

use std::env;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use super::Result;
use crate::Survey;
use crate::panes::sway::Node;

const MAGIC: &[u8] = b"i3-ipc";
const GET_TREE: u32 = 4;
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Sway(PathBuf);

impl Sway {
    pub fn find() -> Option<Self> {
        env::var_os("SWAYSOCK").map(|path| Self(path.into()))
    }

    pub fn survey(&self, survey: &mut Survey) -> Result<()> {
        let root = self.tree()?;
        // The scratchpad is listed as an output too, but has no power state.
        let outputs = || root.nodes.iter().filter(|output| output.dpms.is_some());
        survey.panes = Some(root.panes());
        survey.signals.display_off |= outputs().all(|output| output.dpms == Some(false));
        survey.connectors = outputs().filter_map(|it| Some((it.rect, it.name.clone()?))).collect();
        Ok(())
    }

    /// Each message is the magic word, its payload's length, its type and the payload.
    fn tree(&self) -> Result<Node> {
        let mut socket = UnixStream::connect(&self.0)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.write_all(&[MAGIC, &0_u32.to_ne_bytes(), &GET_TREE.to_ne_bytes()].concat())?;
        let mut header = [0; MAGIC.len() + 8];
        socket.read_exact(&mut header)?;
        let length = u32::from_ne_bytes(header[MAGIC.len()..][..4].try_into()?);
        let mut json = Vec::new();
        socket.take(length.into()).read_to_end(&mut json)?;
        Ok(serde_json::from_slice(&json)?)
    }
}
