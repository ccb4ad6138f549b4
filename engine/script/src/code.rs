//! The packs' Lua, as the loading pipeline and the runtime ask for it.

use std::rc::Rc;
use std::sync::Arc;

use tilewright_content::{Code, Content, Declarations, Diagnostic, Emitted, Pack, PackCode};
use tilewright_world::MakeGenerator;

use crate::api::Role;
use crate::behaviour::Behaviour;
use crate::host::{Host, Purpose, Shared};
use crate::vm::Vm;
use crate::{Scripts, generator};

/// Keep one across reloads, so that files that did not change are not compiled again. Clones share that cache.
#[derive(Clone, Default)]
pub struct LuaCode {
    pub(crate) shared: Rc<Shared>,
    is_strict: bool,
}

impl LuaCode {
    /// For the shell's pack, which alone gets the `shell` table.
    pub fn for_shell() -> LuaCode {
        LuaCode { shared: Rc::new(Shared { is_shell: true, ..Shared::default() }), is_strict: false }
    }

    /// For `check`: what the lints find is an error, although the game could run.
    pub fn strict(self) -> LuaCode {
        LuaCode { is_strict: true, ..self }
    }

    /// Loads every pack into VMs of its own, ready to be attached to a game.
    pub fn load(&self, content: &Arc<Content>) -> Result<Scripts, Vec<Diagnostic>> {
        let (host, problems) = self.load_all(content, Purpose::Play);
        if problems.is_empty() { Ok(Scripts { host }) } else { Err(problems) }
    }

    /// Builds a world's generator, which may be written in Lua. Its faults become problems of the running scripts.
    pub fn generator(&self) -> MakeGenerator {
        generator::maker(&self.shared.generator_faults)
    }

    fn load_all(&self, content: &Arc<Content>, purpose: Purpose) -> (Rc<Host>, Vec<Diagnostic>) {
        let host = Host::new(&self.shared, &content.packs, Some(content), purpose);
        let mut problems = Vec::new();
        for pack in &content.packs {
            note(&mut problems, host.load_main(pack));
            let loaded = load_behaviours(&host, pack, |id| content.behaviours.contains_key(id), &mut problems);
            host.behaviours.borrow_mut().extend(loaded.into_iter().map(|new| (new.decl.id.clone(), Rc::new(new))));
        }
        self.shared.meter.overran.take();
        (host, problems)
    }
}

impl PackCode for LuaCode {
    fn declare(&mut self, packs: &[Arc<Pack>], draft: Option<&Arc<Content>>) -> Declarations {
        let host = Host::new(&self.shared, packs, draft, Purpose::Inspect);
        let mut problems = Vec::new();
        let loaded = packs.iter().flat_map(|pack| load_behaviours(&host, pack, |_| true, &mut problems));
        let behaviours = loaded.map(|behaviour| behaviour.decl).collect();
        Declarations { behaviours, problems, needs_draft: host.needs_content.get() }
    }

    fn emit(&mut self, pack: &Arc<Pack>, draft: &Arc<Content>) -> (Vec<Emitted>, Vec<Diagnostic>) {
        let Some(file) = pack.lua.get("scripts/data") else { return Default::default() };
        let host = Host::new(&self.shared, &draft.packs, Some(draft), Purpose::Inspect);
        let vm = Vm::new(&host, Some(pack.clone()), Role::Data);
        let ran = vm.map_err(|error| Diagnostic::error(Code::LuaLoad, error.to_string()).into());
        match ran.and_then(|vm| vm.module(&host, file).map(drop)) {
            Ok(()) => (host.emitted.take(), Vec::new()),
            Err(problem) => (Vec::new(), vec![*problem]),
        }
    }

    fn check(&mut self, content: &Arc<Content>) -> Vec<Diagnostic> {
        let (host, mut problems) = self.load_all(content, Purpose::Inspect);
        for file in content.packs.iter().flat_map(|pack| pack.lua.values()) {
            note(&mut problems, self.shared.bytecodes.of(file));
        }
        if problems.is_empty() && content.broken.is_empty() {
            problems.extend(generator::try_out(content));
        }
        crate::lint::lint(&host, content, self.is_strict, &mut problems);
        problems
    }
}

fn load_behaviours(
    host: &Rc<Host>,
    pack: &Pack,
    wanted: impl Fn(&str) -> bool,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Behaviour> {
    let mut behaviours = Vec::new();
    for (id, file) in pack.behaviours.iter().filter(|(id, _)| wanted(id)) {
        // The pack's budget is spent, and each further file could take as long again.
        if problems.iter().any(|problem| problem.code == Code::OverBudget && problem.pack.as_ref() == Some(&file.pack))
        {
            continue;
        }
        behaviours.extend(note(problems, Behaviour::load(host, id, file)));
    }
    behaviours
}

/// A broken module is met by every file that requires it, and reported once.
fn note<T>(problems: &mut Vec<Diagnostic>, result: Result<T, Box<Diagnostic>>) -> Option<T> {
    result.map_err(|problem| problems.extend((!problems.contains(&problem)).then_some(*problem))).ok()
}
