//! Work on another thread, so that frames go on meanwhile.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub(crate) struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// A panic in the work goes on here, as if the work had been done on this thread.
    pub fn wait(self) -> T {
        help_until(|| self.is_done());
        self.0.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}

/// Waits for the next of what another thread makes. `None` if it has ended.
pub(crate) fn receive<T>(receiver: &Receiver<T>) -> Option<T> {
    let mut next = Err(TryRecvError::Empty);
    help_until(|| {
        next = receiver.try_recv();
        !matches!(next, Err(TryRecvError::Empty))
    });
    next.ok().or_else(|| receiver.recv().ok())
}

/// The work needs rayon's pool, so a thread of that pool must not block on it. Any other returns at once.
fn help_until(mut is_done: impl FnMut() -> bool) {
    while !is_done() {
        match rayon::yield_now() {
            None => return,
            Some(rayon::Yield::Idle) => thread::sleep(Duration::from_millis(1)),
            Some(rayon::Yield::Executed) => {}
        }
    }
}

#[test]
fn every_thread_of_the_pool_can_wait_for_work_that_needs_the_pool() {
    let sums = rayon::broadcast(|_| {
        let (sender, receiver) = std::sync::mpsc::channel();
        let task = Task::start(move || {
            sender.send(rayon::join(|| 1, || 2).1).unwrap();
            rayon::join(|| 3, || 4).1
        });
        receive(&receiver).unwrap() + task.wait()
    });
    assert_eq!(sums, vec![6; rayon::current_num_threads()]);
}
