//! What tests and the console may ask of a game.

use tilewright_content::{Diagnostic, Value};
use tilewright_script::{Driver, Guest, Reading, Request, Scripts, TickInput};

use crate::Game;

impl Game {
    /// Runs a line of the console and gives its first result. The console's globals last from line to line.
    pub fn eval(&mut self, text: &str, reading: Reading) -> Result<Value, Box<Diagnostic>> {
        let console = self.console.take().map_or_else(|| Guest::console(&self.scripts), Ok)?;
        let result = console.eval(self, text, reading);
        self.console = Some(console);
        self.collect_problems();
        result
    }
}

impl Driver for Game {
    fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    fn perform(&mut self, request: Request) -> Result<Value, String> {
        match request {
            Request::Step(ticks) => {
                for _ in 0..ticks {
                    if self.is_stopped() {
                        return Err("the game was told to stop".into());
                    }
                    self.tick(&TickInput::default());
                }
                Ok(Value::Nil)
            }
            Request::Reload => self.save_and_load().map(|()| Value::Nil).map_err(|error| error.to_string()),
            Request::Hash => {
                self.hash().map(|hash| format!("{hash:016x}").as_str().into()).map_err(|error| error.to_string())
            }
            Request::TakeProblems => {
                self.collect_problems();
                Ok(Value::list(self.failures.drain(..).map(|problem| describe(&problem))))
            }
        }
    }
}

fn describe(problem: &Diagnostic) -> Value {
    let span = problem.span.as_ref();
    Value::record([
        ("code", problem.code.name().into()),
        ("message", problem.message.as_str().into()),
        ("pack", problem.pack.as_deref().map(Value::from).unwrap_or_default()),
        ("file", span.map(|span| span.file.path.as_str().into()).unwrap_or_default()),
        ("line", span.map(|span| Value::Number(span.line_and_column().0 as f64)).unwrap_or_default()),
    ])
}
