//! The cost of generating chunks, which is not charged as time to the script that touched them.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use cpu_time::ThreadTime;
use tilewright_world::{ChunkPos, Generated, Generator, MakeGenerator};

use crate::LuaCode;

thread_local! {
    static WAITED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// This thread's processor time: what it has not spent on generating chunks, and what it has.
pub(crate) fn times() -> [Duration; 2] {
    [ThreadTime::now().as_duration().saturating_sub(WAITED.get()), WAITED.get()]
}

struct Counted {
    generator: Arc<dyn Generator>,
    chunks: Arc<AtomicU64>,
}

impl Generator for Counted {
    fn generate(&self, chunk: ChunkPos) -> Generated {
        let began = ThreadTime::now();
        let generated = self.generator.generate(chunk);
        let took = began.elapsed();
        WAITED.set(WAITED.get() + took);
        // A slow generator's chunk counts as one for each millisecond, so that the count bounds the wait too.
        self.chunks.fetch_add((took.as_millis() as u64).max(1), Ordering::Relaxed);
        generated
    }

    fn biome(&self, x: i32, y: i32) -> Option<Arc<str>> {
        self.generator.biome(x, y)
    }

    fn has_given_up(&self) -> bool {
        self.generator.has_given_up()
    }
}

impl LuaCode {
    /// The same generators, whose chunks count against the budgets of this code in number and not in time.
    pub fn counting(&self, make: MakeGenerator) -> MakeGenerator {
        let chunks = self.shared.meter.generated.clone();
        Arc::new(move |content, palette, seed| {
            Arc::new(Counted { generator: make(content, palette, seed), chunks: chunks.clone() })
        })
    }
}
