//! Says when the packs' folders are worth looking at again. It loads nothing.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor's save, or a checkout, is a burst of events: wait for its end.
const QUIET: Duration = Duration::from_millis(15);
/// Some file systems give no events, so the folders are also looked at this often.
const POLL: Duration = Duration::from_secs(1);
/// Polling takes no more than one part in this many of the time.
const POLL_SHARE: u32 = 200;

pub(crate) struct Watcher {
    last_event: Arc<Mutex<Option<Instant>>>,
    /// `None` when the system has no watches to give.
    system: Option<RecommendedWatcher>,
    next_poll: Instant,
}

impl Watcher {
    pub fn new(paths: &[PathBuf]) -> Watcher {
        let mut watcher = Watcher { last_event: Arc::default(), system: None, next_poll: Instant::now() };
        watcher.watch(paths);
        watcher
    }

    /// Starts afresh, since a folder that was deleted and put back has lost its watch.
    pub fn watch(&mut self, paths: &[PathBuf]) {
        let last_event = self.last_event.clone();
        let note = move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                *last_event.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
            }
        };
        let Ok(mut system) = notify::recommended_watcher(note) else { return };
        // Polling covers whatever cannot be watched.
        for parent in paths.iter().filter_map(|path| path.parent()) {
            _ = system.watch(parent, RecursiveMode::NonRecursive);
        }
        for path in paths {
            _ = system.watch(path, RecursiveMode::Recursive);
        }
        // Closing a watcher waits for the kernel, which would make a frame late.
        if let Some(old) = self.system.replace(system) {
            std::thread::spawn(move || drop(old));
        }
    }

    pub fn is_due(&mut self) -> bool {
        let mut last_event = self.last_event.lock().unwrap_or_else(PoisonError::into_inner);
        match *last_event {
            Some(_) => {
                last_event.take_if(|at| at.elapsed() >= QUIET).is_some() || Instant::now() >= self.next_poll + POLL
            }
            None => Instant::now() >= self.next_poll,
        }
    }

    /// Notes how long a look at the folders took.
    pub fn looked(&mut self, took: Duration) {
        self.next_poll = Instant::now() + POLL.max(took * POLL_SHARE);
    }
}
