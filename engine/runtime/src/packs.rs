//! Packs that load again when their files change. A game swaps to the result with [`Game::reload`](crate::Game::reload).

use std::sync::Arc;
use std::time::Instant;

use tilewright_content::{Content, Diagnostic, Loader};
use tilewright_script::LuaCode;

use crate::watcher::{Look, Watcher};

pub struct LivePacks {
    pub loader: Loader,
    pub code: LuaCode,
    /// The last load that had no errors.
    pub content: Option<Arc<Content>>,
    /// Those of the last load, good or bad.
    pub problems: Vec<Diagnostic>,
    /// How many loads there have been.
    pub loads: u64,
    watcher: Option<Watcher>,
}

impl LivePacks {
    pub fn load(loader: Loader, code: LuaCode) -> LivePacks {
        let mut packs = LivePacks { loader, code, content: None, problems: Vec::new(), loads: 0, watcher: None };
        packs.load_again();
        packs
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Diagnostic::is_error)
    }

    /// As [`LivePacks::refresh`], but only when an edit is likely, so it can be called for every frame.
    pub fn poll(&mut self) -> Option<Arc<Content>> {
        let watcher = self.watcher.get_or_insert_with(|| Watcher::new(&self.loader.watched()));
        match watcher.due()? {
            Look::Everything => self.refresh(),
            Look::Touched(paths) => self.loader.rescan_touched(&paths).then(|| self.take_changes())?,
        }
    }

    /// Looks at the files now. If they changed and load without errors, it gives the new content.
    pub fn refresh(&mut self) -> Option<Arc<Content>> {
        let began = Instant::now();
        let changed = self.loader.rescan();
        if let Some(watcher) = &mut self.watcher {
            watcher.looked(began.elapsed());
        }
        changed.then(|| self.take_changes())?
    }

    fn take_changes(&mut self) -> Option<Arc<Content>> {
        let (was_broken, watched) = (self.has_errors(), self.loader.watched());
        let content = self.load_again();
        let paths = self.loader.watched();
        if let Some(watcher) = self.watcher.as_mut().filter(|_| was_broken || paths != watched) {
            watcher.watch(&paths);
        }
        content
    }

    fn load_again(&mut self) -> Option<Arc<Content>> {
        let loaded = self.loader.load(&mut self.code);
        (self.problems, self.loads) = (loaded.problems, self.loads + 1);
        loaded.content.inspect(|content| self.content = Some(content.clone()))
    }
}
