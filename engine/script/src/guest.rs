//! Tests and the console: Lua that drives a game from outside, in a VM of its own.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::Function;
use tilewright_content::{Code, Diagnostic, SourceFile, Span, Value};

use crate::Scripts;
use crate::api::Role;
use crate::budget::{self, Unit};
use crate::host::Host;
use crate::vm::{Fault, Vm, compile};

/// What a guest asks of the game that only the runtime can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Step(u32),
    /// Save, and go on from the save.
    Reload,
    Hash,
    /// The problems so far, which then no longer count as failures.
    TakeProblems,
}

/// The runtime, as a guest sees it.
pub trait Driver {
    fn scripts(&self) -> &Scripts;
    fn perform(&mut self, request: Request) -> Result<Value, String>;
}

/// How to read a line that could be a statement or an expression, such as `world.get(0, 0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// As a chunk of Lua, which gives a value only with `return`.
    Chunk,
    /// As an expression, for a person at a prompt.
    Prompt,
}

/// The part of a guest that its `test` table works on.
#[derive(Default)]
pub(crate) struct GuestState {
    pub cases: RefCell<Vec<(String, Function)>>,
    /// While a chunk runs, the function that hands `request` to the driver and leaves its `answer`.
    driver: RefCell<Option<Function>>,
    request: RefCell<Option<Request>>,
    answer: RefCell<Option<Result<Value, String>>>,
}

impl GuestState {
    pub fn ask(&self, request: Request) -> Result<Value, String> {
        let driver = self.driver.take().ok_or("this works only in the test or the console itself, not in a handler")?;
        self.request.replace(Some(request));
        let called = driver.call::<()>(());
        self.driver.replace(Some(driver));
        called.map_err(|error| error.to_string())?;
        self.answer.take().unwrap_or(Ok(Value::Nil))
    }
}

/// A console, or one test file. Its globals and handlers last through reloads.
pub struct Guest {
    vm: Rc<Vm>,
}

impl Guest {
    pub fn console(scripts: &Scripts) -> Result<Guest, Box<Diagnostic>> {
        Guest::new(scripts, None)
    }

    /// Runs the top level of a test file, which declares its cases.
    pub fn test_file(scripts: &Scripts, file: &Arc<SourceFile>) -> Result<Guest, Box<Diagnostic>> {
        let guest = Guest::new(scripts, Some(&file.pack))?;
        guest.vm.module(&scripts.host, file)?;
        Ok(guest)
    }

    fn new(scripts: &Scripts, pack: Option<&str>) -> Result<Guest, Box<Diagnostic>> {
        let pack = pack.and_then(|id| scripts.host.pack(id)).cloned();
        let vm = Vm::new(&scripts.host, pack, Role::Guest)
            .map_err(|error| Diagnostic::error(Code::LuaLoad, error.to_string()))?;
        vm.random.seed(scripts.stage().world.seed(), "test");
        let guest = Guest { vm };
        guest.join(scripts);
        Ok(guest)
    }

    /// Points it at the code that is loaded now.
    pub fn join(&self, scripts: &Scripts) {
        if self.vm.host().is_none_or(|host| !Rc::ptr_eq(&host, &scripts.host)) {
            self.vm.definitions.borrow_mut().clear();
        }
        self.vm.host.replace(Rc::downgrade(&scripts.host));
        scripts.host.guest.replace(Rc::downgrade(&self.vm));
    }

    /// The names of its cases, in the order declared.
    pub fn cases(&self) -> Vec<String> {
        self.vm.guest.cases.borrow().iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn run_case(&self, driver: &mut dyn Driver, index: usize) -> Result<(), Box<Diagnostic>> {
        let case = self.vm.guest.cases.borrow().get(index).cloned();
        let (_, body) =
            case.ok_or_else(|| Diagnostic::error(Code::TestFailed, "the file declares other cases each time it runs"))?;
        self.run(driver, "the test", Code::TestFailed, self.vm.origin_of(&body), || self.vm.call(&body, ()))
    }

    /// Runs some Lua and gives its first result.
    pub fn eval(&self, driver: &mut dyn Driver, text: &str, reading: Reading) -> Result<Value, Box<Diagnostic>> {
        let expression = format!("return {text}");
        let is_expression = (reading == Reading::Prompt || compile(text).is_err()) && compile(&expression).is_ok();
        let (name, text) = ("console".to_owned(), if is_expression { expression } else { text.to_owned() });
        let file = Arc::new(SourceFile { pack: "console".into(), path: name.clone(), name, text });
        let shared = driver.scripts().host.shared.clone();
        self.run(driver, "the chunk", Code::ScriptFault, Some(Span::of_line(&file, 1)), || {
            let result: mlua::Value = self.vm.call(&self.vm.load(&shared.bytecodes, &file)?, ())?;
            self.vm
                .to_plain(result)
                .map_err(|flaw| Fault::new(format!("{}, which cannot be shown", flaw.describe("result"))))
        })
    }

    fn run<R>(
        &self,
        driver: &mut dyn Driver,
        title: &str,
        code: Code,
        origin: Option<Span>,
        body: impl FnOnce() -> Result<R, Box<Fault>>,
    ) -> Result<R, Box<Diagnostic>> {
        self.join(driver.scripts());
        let host: Rc<Host> = driver.scripts().host.clone();
        let (vm, unit) = (&self.vm, Unit::new(&self.vm.account, title.to_owned(), title.to_owned(), origin));
        host.meter().begin_period(budget::LOAD_TIME);
        let result = vm.lua.scope(|scope| {
            let serve = scope.create_function_mut(|_, ()| {
                let answer = vm.guest.request.take().map(|request| {
                    host.meter().aside(|| {
                        driver.scripts().host.deliver();
                        let answer = driver.perform(request);
                        self.join(driver.scripts());
                        answer
                    })
                });
                vm.guest.answer.replace(answer);
                Ok(())
            })?;
            vm.guest.driver.replace(Some(serve));
            Ok(host.run(&unit, vm, body))
        });
        vm.guest.driver.take();
        driver.scripts().end_guest_turn();
        result.unwrap_or_else(|error| Err(error.into())).map_err(|mut fault| {
            fault.traceback.truncate(if fault.traceback.len() > 1 { usize::MAX } else { 0 });
            if let Some(overrun) = unit.overrun.get() {
                fault.message = format!("{title} {overrun}");
            }
            fault.into_diagnostic(code, unit.origin.as_ref()).into()
        })
    }
}

impl Scripts {
    fn end_guest_turn(&self) {
        self.host.meter().begin_period(budget::LOAD_TIME);
        self.host.deliver();
        self.host.judge_budgets();
    }
}
