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

/// Past this many paths in a burst, looking at every file is as quick.
const MOST_PATHS: usize = 64;

/// What to look at.
pub(crate) enum Look {
    Everything,
    Touched(Vec<PathBuf>),
}

/// The events since the last look.
struct Burst {
    ended: Instant,
    look: Look,
}

impl Burst {
    fn add(&mut self, event: notify::Result<notify::Event>) {
        self.ended = Instant::now();
        match (&mut self.look, event) {
            (Look::Touched(paths), Ok(event))
                if paths.len() < MOST_PATHS && !event.paths.is_empty() && !event.need_rescan() =>
            {
                paths.extend(event.paths);
                paths.dedup();
            }
            _ => self.look = Look::Everything,
        }
    }
}

pub(crate) struct Watcher {
    burst: Arc<Mutex<Option<Burst>>>,
    /// `None` when the system has no watches to give.
    system: Option<RecommendedWatcher>,
    next_poll: Instant,
}

impl Watcher {
    pub fn new(paths: &[PathBuf]) -> Watcher {
        let mut watcher = Watcher { burst: Arc::default(), system: None, next_poll: Instant::now() };
        watcher.watch(paths);
        watcher
    }

    /// Starts afresh, since a folder that was deleted and put back has lost its watch.
    pub fn watch(&mut self, paths: &[PathBuf]) {
        let burst = self.burst.clone();
        let note = move |event: notify::Result<notify::Event>| {
            if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                let new = || Burst { ended: Instant::now(), look: Look::Touched(Vec::new()) };
                burst.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(new).add(event);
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

    pub fn due(&mut self) -> Option<Look> {
        let (mut burst, now) = (self.burst.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        let ended = burst.take_if(|burst| now >= burst.ended + QUIET).map(|burst| burst.look);
        // A poll waits for a burst to end, but not for ever.
        let is_busy = ended.is_some() || burst.is_some();
        if now >= self.next_poll + if is_busy { POLL } else { Duration::ZERO } { Some(Look::Everything) } else { ended }
    }

    /// Notes how long a look at everything took.
    pub fn looked(&mut self, took: Duration) {
        self.next_poll = Instant::now() + POLL.max(took * POLL_SHARE);
    }
}
