//! The tables that scripts call. Each has a file, in which its functions are declared once.

mod bodies;
mod camera;
mod content;
mod declare;
pub(crate) mod describe;
mod entity;
mod entity_search;
mod events;
mod ground;
mod ids;
mod input;
mod inventory;
mod item;
mod looks;
mod options;
mod overlay;
mod params;
mod particles;
mod paths;
mod returned;
mod routes;
mod scene;
mod shell;
mod sound;
mod structures;
mod terrain;
mod test;
mod timer;
mod ui;
mod vision;
mod world;
mod world_search;

use std::rc::Rc;

pub(crate) use self::declare::{
    ApiFunction, ApiParam, ApiTable, Audience, Cx, Refusal, Result, Role, functions, lua_name, refuse,
};
pub(crate) use self::params::Param;
pub(crate) use self::returned::Returned;
use crate::host::Host;
use crate::vm::Vm;

pub(crate) const TABLES: &[&ApiTable] = &[
    &camera::TABLE,
    &content::TABLE,
    &entity::TABLE,
    &events::TABLE,
    &input::TABLE,
    &inventory::TABLE,
    &item::TABLE,
    &overlay::TABLE,
    &particles::TABLE,
    &sound::TABLE,
    &shell::TABLE,
    &terrain::TABLE,
    &test::TABLE,
    &timer::TABLE,
    &ui::TABLE,
    &world::TABLE,
];

/// Gives a VM the tables that are meant for it.
pub(crate) fn install(vm: &Rc<Vm>, host: &Host) -> mlua::Result<()> {
    let is_meant = |table: &&&ApiTable| match table.audience {
        Audience::Everyone => true,
        Audience::Guests => vm.role == Role::Guest,
        Audience::Generators => vm.role == Role::Generator,
        Audience::Shell => host.shared.is_shell,
    };
    for declared in TABLES.iter().filter(is_meant) {
        let table = vm.lua.create_table()?;
        for function in declared.functions() {
            table.raw_set(lua_name(function.identifier), (function.bind)(vm, declared.name)?)?;
        }
        vm.lua.globals().raw_set(declared.name, table)?;
    }
    Ok(())
}
