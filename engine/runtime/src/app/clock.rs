//! Real time to whole ticks.

use std::time::Duration;

use tilewright_world::TICKS_PER_SECOND;

/// After a longer stall the game goes on from where it was, and does not race to catch up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(150);
/// A tick, in the unit of `Clock::owed`.
const TICK: u128 = 1_000_000_000;

#[derive(Default)]
pub struct Clock {
    /// Nanoseconds times the tick rate, so that no rounding builds up.
    owed: u128,
}

impl Clock {
    /// How many ticks are due.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.min(LONGEST_CATCH_UP).as_nanos() * u128::from(TICKS_PER_SECOND);
        let due = self.owed / TICK;
        self.owed %= TICK;
        due as u32
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn alpha(&self) -> f64 {
        self.owed as f64 / TICK as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_frame_rate_gives_sixty_ticks_a_second() {
        for rate in [10, 25, 50, 125, 1000] {
            let mut clock = Clock::default();
            assert_eq!((0..rate * 10).map(|_| clock.advance(Duration::from_secs(1) / rate)).sum::<u32>(), 600);
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        assert_eq!(Clock::default().advance(Duration::from_secs(10)), 9);
    }
}
