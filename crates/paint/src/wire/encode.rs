//! Writes batches, sending retained data only when the painter lacks it.

use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Pod;

use super::{ABSENT, Batch, DrawRecord, Header, MAGIC, Rest, kind, style_bits};
use crate::{Frame, Geometry, Packed, Shared, Texture, Tiled};

/// One painter's end of the stream. It keeps what the painter holds, never bytes to send, so
/// nothing can queue up here.
#[derive(Default)]
pub struct Encoder {
    cursor: u32,
    held: BTreeSet<u32>,
    /// The version that the painter has of each tiled image.
    versions: BTreeMap<u32, Shared<Tiled>>,
}

impl Encoder {
    /// Whether a painter at `cursor` holds what the last batch left it with.
    pub fn is_in_step(&self, cursor: u32) -> bool {
        cursor != 0 && cursor == self.cursor
    }

    /// A painter that is not in step is told to start afresh and is sent everything.
    pub fn encode(&mut self, batch: &Batch, cursor: u32) -> Vec<u8> {
        let reset = !self.is_in_step(cursor);
        if reset {
            self.held.clear();
            self.versions.clear();
        }
        self.cursor = self.cursor.checked_add(1).unwrap_or(1);

        let mut records = Records {
            held: &self.held,
            versions: &mut self.versions,
            used: BTreeSet::new(),
            count: 0,
            out: Out::default(),
        };
        batch.frames.iter().for_each(|frame| records.gather(frame));
        let Records { mut used, count, out: mut records, .. } = records;
        if batch.frames.is_empty() {
            // A pause frees nothing, so that resuming is cheap.
            used.clone_from(&self.held);
        }

        let mut out = Out::default();
        out.put(Header {
            magic: MAGIC,
            cursor: self.cursor,
            reset: reset.into(),
            size: batch.size.into(),
            interval_ms: batch.interval_ms,
            rest_ms: match batch.rest {
                Rest::None => 0,
                Rest::For(delay) => delay.as_millis().clamp(1, i32::MAX as u128) as u32,
                Rest::UntilWoken => ABSENT,
            },
        });
        out.list(&self.held.difference(&used).copied().collect::<Vec<u32>>());
        out.put(count);
        // The records may be megabytes, and a second buffer for them costs more than moving them.
        records.0.splice(..0, out.0);
        let mut out = records;
        out.put(batch.frames.len() as u32);
        batch.frames.iter().for_each(|frame| out.frame(frame));
        self.versions.retain(|id, _| used.contains(id));
        self.held = used;
        out.0
    }
}

/// The retained data of a batch, each record after those that it depends on.
struct Records<'a> {
    held: &'a BTreeSet<u32>,
    versions: &'a mut BTreeMap<u32, Shared<Tiled>>,
    used: BTreeSet<u32>,
    count: u32,
    out: Out,
}

impl Records<'_> {
    fn gather(&mut self, frame: &Frame) {
        for draw in &frame.draws {
            let id = draw.geometry.id();
            match &*draw.geometry {
                Geometry::Sprites(sprites) => self.add(kind::SPRITES, id, |out| out.list(sprites)),
                Geometry::Mesh(mesh) => self.add(kind::MESH, id, |out| {
                    out.list(&mesh.vertices);
                    out.list(&mesh.triangles);
                }),
            }
            self.add(kind::TINTS, draw.tints.id(), |out| out.list(&draw.tints));
            match &draw.texture {
                Texture::Image(image) => self.add(kind::IMAGE, image.id(), |out| out.image(image)),
                Texture::Tiled(tiled) => self.add_tiled(draw.texture.id(), tiled),
                Texture::Layer(layer) if !self.used.contains(&layer.id()) => {
                    // Its parts stay with the painter, for the relit layer that will replace it.
                    self.gather(&layer.frame);
                    self.add(kind::LAYER, layer.id(), |out| {
                        out.put([layer.origin.to_array(), layer.size.to_array()]);
                        out.frame(&layer.frame);
                    });
                }
                Texture::Layer(_) => {}
            }
        }
    }

    /// The first version that a batch shows serves for all of it.
    fn add_tiled(&mut self, id: u32, tiled: &Shared<Tiled>) {
        if self.used.contains(&id) {
            return;
        }
        if let Some(earlier) =
            self.versions.insert(id, tiled.clone()).filter(|earlier| earlier.id() != tiled.id())
        {
            let changes = tiled.changes_since(&earlier);
            self.count += 1;
            self.out.put([kind::PATCHES, id, changes.len() as u32]);
            for (corner, patch) in changes {
                self.out.put(corner.to_array());
                self.out.put([patch.width, patch.height]);
                self.out.list(&patch.pixels);
            }
        }
        self.add(kind::IMAGE, id, |out| out.image(&Packed::rgba(&tiled.to_image())));
    }

    fn add(&mut self, kind: u32, id: u32, write: impl FnOnce(&mut Out)) {
        if self.used.insert(id) && !self.held.contains(&id) {
            self.count += 1;
            self.out.put([kind, id]);
            write(&mut self.out);
        }
    }
}

#[derive(Default)]
struct Out(Vec<u8>);

impl Out {
    fn put(&mut self, value: impl Pod) {
        self.0.extend_from_slice(bytemuck::bytes_of(&value));
    }

    fn list(&mut self, items: &[impl Pod]) {
        self.put(items.len() as u32);
        self.0.extend_from_slice(bytemuck::cast_slice(items));
    }

    fn image(&mut self, image: &Packed) {
        self.put([image.width, image.height, image.channels as u32]);
        self.0.extend_from_slice(&image.bytes);
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }

    fn frame(&mut self, frame: &Frame) {
        self.list(&frame.groups);
        self.list(&frame.poses);
        self.put(frame.draws.len() as u32);
        for draw in &frame.draws {
            self.put(DrawRecord {
                geometry: draw.geometry.id(),
                tints: draw.tints.id(),
                texture: draw.texture.id(),
                first_pose: draw.first_pose.unwrap_or(ABSENT),
                first_group: draw.first_group,
                style: style_bits(draw.style),
                clip: draw.clip,
            });
        }
    }
}
