//! Paints and compresses frames on every core, and hands them over in order.
//!
//! The threads take the frames in turn. What depends on the frame before is done by whichever holds
//! the [`Codec`], which goes round like a baton. Each thread can be two frames ahead and no more.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use raster::Picture;

use crate::{Error, MAX_SIDE};

/// Width and height in pixels, each from 1 to [`MAX_SIDE`].
pub type Size = [usize; 2];

type Painter<'a> = Box<dyn FnMut(usize) -> Picture + 'a>;

/// A format's work on a frame, in three steps. Its state is what a viewer has on screen.
pub trait Codec: Default + Send {
    type Prepared;
    type Change;
    type Packed: Send;

    fn prepare(pixels: Vec<[u8; 4]>, size: Size) -> Self::Prepared;
    /// Only this step waits for the frame before.
    fn advance(&mut self, frame: Self::Prepared) -> Self::Change;
    fn pack(change: Self::Change) -> Result<Self::Packed, Error>;
}

pub struct Frames<'a> {
    pub count: usize,
    pub new_painter: &'a (dyn Fn() -> Painter<'a> + Sync),
    pub progress: &'a mut dyn FnMut(usize) -> ControlFlow<()>,
}

impl Frames<'_> {
    pub fn stream<C: Codec>(
        self,
        mut write: impl FnMut(Size, C::Packed) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self { count, new_painter, progress } = self;
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(count);
        let (mut passes, catches): (Vec<_>, Vec<_>) = (0..threads).map(|_| mpsc::channel()).unzip();
        passes[0].send((C::default(), None)).expect("its receiver is at hand");
        passes.rotate_left(1);
        thread::scope(|scope| {
            // Dropping these on the way out is what stops the threads.
            let mut queues = Vec::new();
            for (first, (pass, catch)) in passes.into_iter().zip(catches).enumerate() {
                let (done, queue) = mpsc::sync_channel(1);
                let worker = Worker::<C> { catch, pass, done };
                scope.spawn(move || worker.run((first..count).step_by(threads).map(new_painter())));
                queues.push(queue);
            }
            for (written, queue) in (1..=count).zip(queues.iter().cycle()) {
                // A queue closes early only after a panic, which the scope passes on.
                let (size, packed) = queue.recv().map_err(|_| Error::Stopped)??;
                write(size, packed)?;
                if progress(written).is_break() {
                    return Err(Error::Stopped);
                }
            }
            Ok(())
        })
    }
}

/// The codec, and the size of the frames so far.
type Baton<C> = (C, Option<Size>);

struct Worker<C: Codec> {
    catch: Receiver<Baton<C>>,
    pass: Sender<Baton<C>>,
    done: SyncSender<Result<(Size, C::Packed), Error>>,
}

impl<C: Codec> Worker<C> {
    fn run(self, pictures: impl Iterator<Item = Picture>) {
        for picture in pictures {
            let packed = self.encode(picture);
            let has_failed = packed.is_err();
            if self.done.send(packed).is_err() || has_failed {
                return;
            }
        }
    }

    fn encode(&self, Picture(image): Picture) -> Result<(Size, C::Packed), Error> {
        let size = [image.width, image.height].map(|side| side as usize);
        if !size.iter().all(|side| (1..=MAX_SIDE as usize).contains(side)) {
            return Err(Error::Size);
        }
        let prepared = C::prepare(image.pixels, size);
        let (mut codec, earlier) = self.catch.recv().map_err(|_| Error::Stopped)?;
        if earlier.is_some_and(|earlier| earlier != size) {
            return Err(Error::Size);
        }
        let change = codec.advance(prepared);
        // After the last frame, nobody is there to catch it.
        self.pass.send((codec, Some(size))).ok();
        Ok((size, C::pack(change)?))
    }
}
