//! Reads batches back into frames that are safe to paint.

use std::collections::HashMap;
use std::time::Duration;

use bytemuck::Pod;
use glam::UVec2;

use super::{ABSENT, Batch, DrawRecord, Header, MAGIC, Rest, kind, style_of};
use crate::{Draw, Frame, Geometry, Image, Layer, Mesh, Packed, Shared, Texture, Tint};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WireError {
    #[error("the bytes are not a batch of frames")]
    NotABatch,
    #[error("the batch ends early")]
    Truncated,
    #[error("a record has the unknown kind {0}")]
    UnknownKind(u32),
    #[error("a draw names the record {0}, which was never sent")]
    Missing(u32),
    #[error("a count or an index is out of range")]
    OutOfRange,
}

enum Retained {
    Geometry(Shared<Geometry>),
    Tints(Shared<Vec<Tint>>),
    Texture(Texture),
}

/// The receiving end of the stream, as a page has one.
#[derive(Default)]
pub struct Decoder {
    cursor: u32,
    records: HashMap<u32, Retained>,
}

impl Decoder {
    /// What to report with the next request.
    pub fn cursor(&self) -> u32 {
        self.cursor
    }

    /// How many retained records it holds.
    pub fn held(&self) -> usize {
        self.records.len()
    }

    /// After an error the cursor is 0, so the next batch starts afresh.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<Batch, WireError> {
        self.cursor = 0;
        let input = &mut Input(bytes);
        let header: Header = input.take()?;
        if header.magic != MAGIC {
            return Err(WireError::NotABatch);
        }
        if header.reset != 0 {
            self.records.clear();
        }
        for freed in input.list::<u32>()? {
            self.records.remove(&freed);
        }
        for _ in 0..input.take::<u32>()? {
            let [kind, id] = input.take()?;
            let record = self.record(kind, id, input)?;
            self.records.insert(id, record);
        }
        let frames =
            (0..input.take::<u32>()?).map(|_| self.frame(input)).collect::<Result<_, _>>()?;
        let rest = match header.rest_ms {
            0 => Rest::None,
            ABSENT => Rest::UntilWoken,
            delay => Rest::For(Duration::from_millis(delay.into())),
        };
        let size = checked_size(header.size)?;
        self.cursor = header.cursor;
        Ok(Batch { size, interval_ms: header.interval_ms, frames, rest })
    }

    fn record(&self, kind: u32, id: u32, input: &mut Input) -> Result<Retained, WireError> {
        Ok(match kind {
            kind::IMAGE => Retained::Texture(input.image()?.into()),
            kind::PATCHES => {
                let Some(Retained::Texture(Texture::Image(image))) = self.records.get(&id) else {
                    return Err(WireError::Missing(id));
                };
                let mut image = image.to_image();
                for _ in 0..input.take::<u32>()? {
                    let corner = UVec2::from_array(input.take()?);
                    require(corner.x < image.width && corner.y < image.height)?;
                    image.paste(&input.patch()?, corner.as_ivec2());
                }
                Retained::Texture(image.into())
            }
            kind::SPRITES => Retained::Geometry(Shared::new(Geometry::Sprites(input.list()?))),
            kind::MESH => {
                let mesh = Mesh { vertices: input.list()?, triangles: input.list()? };
                let mut corners = mesh.triangles.iter().flatten();
                require(corners.all(|&corner| (corner as usize) < mesh.vertices.len()))?;
                Retained::Geometry(Shared::new(Geometry::Mesh(mesh)))
            }
            kind::TINTS => Retained::Tints(Shared::new(input.list()?)),
            kind::LAYER => {
                let origin = UVec2::from_array(input.take()?);
                require(origin.max_element() <= u16::MAX.into())?;
                let layer =
                    Layer { origin, size: checked_size(input.take()?)?, frame: self.frame(input)? };
                Retained::Texture(Texture::Layer(Shared::new(layer)))
            }
            unknown => return Err(WireError::UnknownKind(unknown)),
        })
    }

    fn frame(&self, input: &mut Input) -> Result<Frame, WireError> {
        let mut frame = Frame { groups: input.list()?, poses: input.list()?, draws: Vec::new() };
        for record in input.list::<DrawRecord>()? {
            let draw = self.draw(record)?;
            let count = draw.geometry.count();
            let last_group = match &*draw.geometry {
                Geometry::Sprites(sprites) => sprites.iter().map(|sprite| sprite.group).max(),
                Geometry::Mesh(mesh) => mesh.vertices.iter().map(|vertex| vertex.group).max(),
            };
            let last_group = last_group.unwrap_or(0) as usize + usize::from(draw.first_group);
            require(draw.tints.len() == count && last_group < frame.groups.len())?;
            require(
                draw.first_pose.is_none_or(|first| first as usize + count <= frame.poses.len()),
            )?;
            frame.draws.push(draw);
        }
        Ok(frame)
    }

    fn draw(&self, record: DrawRecord) -> Result<Draw, WireError> {
        let Some(Retained::Geometry(geometry)) = self.records.get(&record.geometry) else {
            return Err(WireError::Missing(record.geometry));
        };
        let Some(Retained::Tints(tints)) = self.records.get(&record.tints) else {
            return Err(WireError::Missing(record.tints));
        };
        let Some(Retained::Texture(texture)) = self.records.get(&record.texture) else {
            return Err(WireError::Missing(record.texture));
        };
        Ok(Draw {
            geometry: geometry.clone(),
            tints: tints.clone(),
            texture: texture.clone(),
            first_pose: Some(record.first_pose).filter(|&first| first != ABSENT),
            first_group: record.first_group,
            style: style_of(record.style),
            clip: record.clip,
        })
    }
}

fn require(condition: bool) -> Result<(), WireError> {
    if condition { Ok(()) } else { Err(WireError::OutOfRange) }
}

/// Clips and sprite regions count pixels in 16 bits.
fn checked_size(size: [u32; 2]) -> Result<UVec2, WireError> {
    require(size.iter().all(|side| (1..=u16::MAX.into()).contains(side)))?;
    Ok(size.into())
}

struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn bytes(&mut self, count: usize) -> Result<&[u8], WireError> {
        self.0.split_off(..count).ok_or(WireError::Truncated)
    }

    fn take<T: Pod>(&mut self) -> Result<T, WireError> {
        self.bytes(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    fn patch(&mut self) -> Result<Image, WireError> {
        let UVec2 { x: width, y: height } = checked_size(self.take()?)?;
        let pixels = self.list()?;
        require(pixels.len() == width as usize * height as usize)?;
        Ok(Image { width, height, pixels })
    }

    fn image(&mut self) -> Result<Image, WireError> {
        let UVec2 { x: width, y: height } = checked_size(self.take()?)?;
        let channels = self.take::<u32>()? as usize;
        require(matches!(channels, 1 | 2 | 4))?;
        let length = channels * width as usize * height as usize;
        let bytes = self.bytes(length.next_multiple_of(4))?[..length].to_vec();
        Ok(Packed { width, height, channels, bytes }.to_image())
    }

    fn list<T: Pod>(&mut self) -> Result<Vec<T>, WireError> {
        let count = self.take::<u32>()? as usize;
        self.bytes(count.saturating_mul(size_of::<T>())).map(bytemuck::pod_collect_to_vec)
    }
}
