//! sway's IPC, which tells where every window is.

use std::env;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::Result;
use crate::Survey;
use crate::panes::sway::Node;

const MAGIC: &[u8] = b"i3-ipc";
const SUBSCRIBE: u32 = 2;
const GET_TREE: u32 = 4;
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Sway(PathBuf);

impl Sway {
    pub fn find() -> Option<Self> {
        let path = PathBuf::from(env::var_os("SWAYSOCK")?);
        let listener = Self(path.clone());
        thread::spawn(move || log::debug!("sway's events have ended: {:?}", listener.listen()));
        Some(Self(path))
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

    fn tree(&self) -> Result<Node> {
        let mut socket = self.send(GET_TREE, b"")?;
        socket.set_read_timeout(Some(PATIENCE))?;
        Ok(serde_json::from_slice(&receive(&mut socket)?)?)
    }

    fn listen(&self) -> Result<()> {
        let mut socket = self.send(SUBSCRIBE, br#"["window", "workspace"]"#)?;
        loop {
            let event: serde_json::Value = serde_json::from_slice(&receive(&mut socket)?)?;
            if event["change"] != "title" {
                crate::announce_change();
            }
        }
    }

    /// Each message is the magic word, its payload's length, its type and the payload.
    fn send(&self, kind: u32, payload: &[u8]) -> Result<UnixStream> {
        let (mut socket, length) = (UnixStream::connect(&self.0)?, payload.len() as u32);
        socket.write_all(&[MAGIC, &length.to_ne_bytes(), &kind.to_ne_bytes(), payload].concat())?;
        Ok(socket)
    }
}

fn receive(socket: &mut UnixStream) -> Result<Vec<u8>> {
    let mut header = [0; MAGIC.len() + 8];
    socket.read_exact(&mut header)?;
    let length = u32::from_ne_bytes(header[MAGIC.len()..][..4].try_into()?);
    let mut json = Vec::new();
    socket.take(length.into()).read_to_end(&mut json)?;
    Ok(json)
}
