//! `require`: a pack's own scripts, copies of its dependencies' libraries, and their exported functions.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::{Code, Diagnostic, Pack, SourceFile, Span, suggest};

use super::{Reported, Vm};
use crate::api::Role;
use crate::host::Host;

enum Module {
    Loading,
    Loaded(mlua::Value),
    Failed(Diagnostic),
}

/// By file name, or by `@pack` for another pack's functions.
#[derive(Default)]
pub(super) struct Modules(RefCell<FxHashMap<String, Module>>);

pub(super) fn install(vm: &Rc<Vm>) -> mlua::Result<()> {
    let weak = Rc::downgrade(vm);
    let require = vm.lua.create_function(move |_, name: mlua::Value| {
        let vm = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
        let host = vm.host().ok_or(mlua::Error::CallbackDestructed)?;
        let name = name.as_string().ok_or_else(|| refuse("expected the name of a script"))?;
        vm.require(&host, &name.to_string_lossy())
    })?;
    vm.lua.globals().set("require", require)
}

fn refuse(message: impl std::fmt::Display) -> mlua::Error {
    mlua::Error::runtime(format!("require: {message}"))
}

impl Vm {
    /// What a file returns. It runs only the first time.
    pub fn module(&self, host: &Host, file: &Arc<SourceFile>) -> Result<mlua::Value, Box<Diagnostic>> {
        match self.modules.0.borrow().get(&file.name) {
            Some(Module::Loaded(value)) => return Ok(value.clone()),
            Some(Module::Failed(problem)) => return Err(problem.clone().into()),
            Some(Module::Loading) => {
                let message =
                    format!("`{}` is required while it is still loading, so the files form a circle", file.name);
                let place = self.files.caller(&self.lua).unwrap_or_else(|| Span::of_line(file, 1));
                let help = "move what both need into a third file, or call `require` inside the function that needs it";
                return Err(Diagnostic::error(Code::LuaLoad, message).at(place).with_help(help).into());
            }
            None => {}
        }
        self.modules.0.borrow_mut().insert(file.name.clone(), Module::Loading);
        let result = host.run_top_level(self, file);
        let module = result.clone().map_or_else(|problem| Module::Failed(*problem), Module::Loaded);
        self.modules.0.borrow_mut().insert(file.name.clone(), module);
        result
    }

    fn require(self: &Rc<Vm>, host: &Rc<Host>, name: &str) -> mlua::Result<mlua::Value> {
        let file = match name.strip_prefix('@').map(|rest| rest.split_once('/').ok_or(rest)) {
            Some(Err(pack)) => return self.exports(host, name, pack),
            Some(Ok((pack, path))) => match self.dependency(host, pack)? {
                Some(pack) => find(pack, "library", &[path.to_owned()], name)?,
                None => return Ok(mlua::Nil),
            },
            None => self.own_script(host, name)?,
        };
        match self.module(host, &file) {
            Ok(mlua::Nil) => Ok(mlua::Value::Boolean(true)),
            Ok(value) => Ok(value),
            Err(problem) => Err(mlua::Error::external(Reported(*problem))),
        }
    }

    fn own_script(&self, host: &Host, name: &str) -> mlua::Result<Arc<SourceFile>> {
        let is_relative = name.starts_with("./") || name.starts_with("../");
        let caller = self.files.caller(&self.lua).map(|span| span.file).filter(|_| is_relative);
        let beside = caller.as_ref().and_then(|file| {
            let (pack, folder) = (host.pack(&file.pack)?, file.path.rsplit_once('/')?.0);
            let (top, rest) = folder.split_once('/').unwrap_or((folder, ""));
            let top = ["scripts", "library"].into_iter().find(|name| top.eq_ignore_ascii_case(name))?;
            find(pack, top, &[format!("{rest}/{name}")], name).ok()
        });
        let pack = || self.pack.as_ref().ok_or_else(|| refuse("the console has no scripts: use `require(\"@pack\")`"));
        beside.map_or_else(|| find(pack()?, "scripts", &[name.to_owned(), name.replace('.', "/")], name), Ok)
    }

    /// A pack that this one may use, or `None` for an optional one that is absent.
    fn dependency<'a>(&self, host: &'a Host, id: &str) -> mlua::Result<Option<&'a Arc<Pack>>> {
        // A library's own dependencies may be optional ones that the pack using it has never heard of.
        let author = self.files.caller(&self.lua).and_then(|span| host.pack(&span.file.pack));
        if self.pack.iter().chain(author).any(|pack| pack.absent.contains(id)) {
            return Ok(None);
        }
        let may_use = self.pack.as_ref().is_none_or(|own| &*own.id == id || own.dependencies.contains(id));
        match host.pack(id) {
            Some(pack) if may_use || self.role == Role::Guest => Ok(Some(pack)),
            _ => Err(refuse(format!("`{id}` is not a dependency: add it to `depends` or `optional` in pack.json"))),
        }
    }

    fn exports(self: &Rc<Vm>, host: &Rc<Host>, name: &str, pack: &str) -> mlua::Result<mlua::Value> {
        if let Some(Module::Loaded(exports)) = self.modules.0.borrow().get(name) {
            return Ok(exports.clone());
        }
        if matches!(self.role, Role::Data | Role::Generator) {
            return Err(refuse(format!("packs are not running yet, so only `{name}/…` libraries can be used here")));
        }
        let Some(pack) = self.dependency(host, pack)? else { return Ok(mlua::Nil) };
        let exports = mlua::Value::Table(crate::exports::proxy(host, self, pack)?);
        self.modules.0.borrow_mut().insert(name.to_owned(), Module::Loaded(exports.clone()));
        Ok(exports)
    }
}

fn find(pack: &Pack, folder: &str, paths: &[String], written: &str) -> mlua::Result<Arc<SourceFile>> {
    let keys: Vec<_> = paths.iter().filter_map(|path| Some(format!("{folder}/{}", tidy(path)?))).collect();
    let mut candidates = keys.iter().flat_map(|key| [key.clone(), format!("{key}/init")]);
    let lookup = |key: String| pack.lua.iter().find(|(name, _)| name.eq_ignore_ascii_case(&key));
    if let Some((_, file)) = candidates.find_map(lookup) {
        return Ok(file.clone());
    }
    let nearest = keys.first().and_then(|key| suggest(key, pack.lua.keys().map(String::as_str)));
    let hint = nearest.map(|key| format!("; did you mean `{}`?", pack.lua[key].path)).unwrap_or_default();
    Err(refuse(format!("`{written}` is not in `{}/{folder}/`{hint}", pack.id)))
}

/// A path without `.`, `..` or its ending. `None` if it climbs out of its folder.
fn tidy(path: &str) -> Option<String> {
    let path = path.strip_suffix(".lua").or_else(|| path.strip_suffix(".luau")).unwrap_or(path);
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
